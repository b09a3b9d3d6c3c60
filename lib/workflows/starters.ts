import type { Definition } from "@/lib/engine/definition";

export interface Starter {
  summary: string;
  definition: Definition;
}

/** Each runs as it is, on its trigger's sample data, in a workspace that has nothing set up. */
export const STARTERS: Starter[] = [
  {
    summary: "A webhook that answers large and small orders differently.",
    definition: {
      name: "Route orders by size",
      steps: [
        {
          step_number: 1,
          name: "Order placed",
          key: "http/new-requests",
          params: { bodyOnly: true },
          testingData: { id: "sample-1001", total: 640 },
          next: [2],
        },
        {
          step_number: 2,
          name: "How large is it?",
          key: "flow/switch",
          branches: [
            { id: "large", name: "500 or more", when: { left: "{{ 1.total }}", op: "gte", right: 500 }, next: [3] },
            { id: "otherwise", name: "Otherwise", next: [4] },
          ],
        },
        {
          step_number: 3,
          name: "Hold it for a check",
          key: "http/respond",
          params: { status: 202, body: { order: "{{ 1.id }}", state: "held" } },
        },
        {
          step_number: 4,
          name: "Accept it",
          key: "http/respond",
          params: { body: { order: "{{ 1.id }}", state: "accepted" } },
        },
      ],
    },
  },
  {
    summary: "Small refunds go through, and a person decides the rest in the Inbox.",
    definition: {
      name: "Approve refunds",
      inputSchema: {
        type: "object",
        properties: { customer: { type: "string" }, amount: { type: "number" } },
        required: ["customer", "amount"],
      },
      steps: [
        {
          step_number: 1,
          name: "Refund asked for",
          key: "trigger/manual",
          testingData: { customer: "Sample customer", amount: 30 },
          next: [2],
        },
        {
          step_number: 2,
          name: "Does it need a review?",
          key: "flow/switch",
          branches: [
            { id: "small", name: "Under 50", when: { left: "{{ 1.amount }}", op: "lt", right: 50 }, next: [4] },
            { id: "otherwise", name: "Otherwise", next: [3] },
          ],
        },
        {
          step_number: 3,
          name: "Ask a person",
          key: "human/review",
          params: { title: "Refund {{ 1.amount }} to {{ 1.customer }}?" },
          branches: [
            { id: "approved", name: "Approved", next: [4] },
            { id: "rejected", name: "Rejected", next: [5] },
          ],
        },
        { step_number: 4, name: "Grant it", key: "data/set", params: { fields: { refund: "{{ 1.amount }}" } } },
        { step_number: 5, name: "Decline it", key: "data/set", params: { fields: { refund: 0 } } },
      ],
    },
  },
  {
    summary: "Filters a list, totals it by group and words the result with a little code.",
    definition: {
      name: "Total paid invoices",
      steps: [
        {
          step_number: 1,
          name: "Invoices",
          key: "trigger/manual",
          testingData: {
            invoices: [
              { id: "sample-1", region: "North", amount: 120, paid: true },
              { id: "sample-2", region: "South", amount: 80, paid: true },
              { id: "sample-3", region: "North", amount: 45, paid: false },
              { id: "sample-4", region: "North", amount: 60, paid: true },
            ],
          },
          next: [2],
        },
        {
          step_number: 2,
          name: "Keep the paid ones",
          key: "data/list",
          params: { items: "{{ 1.invoices }}", where: { left: "{{ $item.paid }}", op: "eq", right: true } },
          next: [3],
        },
        {
          step_number: 3,
          name: "Total by region",
          key: "data/aggregate",
          params: {
            items: "{{ 2 }}",
            groupBy: "{{ $item.region }}",
            fields: { total: { op: "sum", of: "{{ $item.amount }}" } },
          },
          next: [4],
        },
        {
          step_number: 4,
          name: "Word the report",
          key: "code/javascript",
          params: {
            inputs: { regions: "{{ 3 }}" },
            code: 'const lines = inputs.regions.map(({ group, total }) => `${group}: ${total}`);\nreturn { report: lines.join(", ") };',
          },
        },
      ],
    },
  },
];
