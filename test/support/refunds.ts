/** A sample workflow with code, a branch and a write, which goes to `url`. */
export const refunds = (url) => ({
  name: "Escalate large refunds",
  steps: [
    { step_number: 1, name: "Refund asked", key: "http/new-requests", params: {}, next: [2] },
    {
      step_number: 2,
      name: "Add up",
      key: "code/javascript",
      params: {
        inputs: { lines: "{{ 1.body.lines }}" },
        code: "return { total: inputs.lines.reduce((sum, line) => sum + line.amount, 0) };",
      },
      next: [3],
    },
    {
      step_number: 3,
      name: "Large?",
      key: "flow/switch",
      params: {},
      branches: [
        { id: "large", name: "Large", when: { left: "{{ 2.total }}", op: "gt", right: 500 }, next: [4] },
        { id: "small", name: "Small", next: [6] },
      ],
    },
    {
      step_number: 4,
      name: "Tell finance",
      key: "http/request",
      params: {
        method: "POST",
        url: `${url}/orders/{{ 1.body.order }}`,
        body: { total: "{{ 2.total }}", note: "{{ 1.body.note }}" },
      },
      next: [5],
    },
    { step_number: 5, name: "Held", key: "http/respond", params: { status: 202, body: { held: true } } },
    { step_number: 6, name: "Paid", key: "http/respond", params: { status: 200, body: { held: false } } },
  ],
});
