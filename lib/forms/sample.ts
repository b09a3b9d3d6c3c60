import type { FormDefinition } from "@/lib/journeys/model/definition";

/** What a new form starts from: a branch, a repeat, check-your-answers and an action. */
export const SAMPLE_FORM: FormDefinition = {
  name: "Sample dog licence",
  repeats: [{ id: "dogs", title: "Your dogs", max: 5 }],
  pages: [
    {
      id: "aboutYou",
      title: "About you",
      fields: [
        { id: "fullName", type: "text", label: "Full name" },
        { id: "age", type: "number", label: "Age", min: 0, decimals: 0 },
      ],
      next: [{ to: "tooYoung", when: { left: "{{ @.age }}", op: "lt", right: 18 } }, { to: "dog" }],
    },
    { id: "tooYoung", title: "You must be 18 or over", kind: "exit" },
    { id: "dog", title: "Your dog", repeat: "dogs", fields: [{ id: "dogName", type: "text", label: "Name" }] },
    {
      id: "check",
      title: "Check your answers",
      kind: "summary",
      actions: [
        {
          id: "send",
          type: "http",
          params: { url: "https://example.com/licences", body: { holder: "{{ @.fullName }}", dogs: "{{ @.dogs }}" } },
          mock: { status: 201 },
        },
      ],
    },
  ],
};
