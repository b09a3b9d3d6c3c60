import { explore } from "@/lib/journeys/explore/explore";
import { checkDefinition } from "@/lib/journeys/model/compile";
import { checkScenario } from "@/lib/journeys/scenarios/check";
import { runScenario } from "@/lib/journeys/scenarios/run";
import { scenarioSchema } from "@/lib/journeys/scenarios/schema";

export const TODAY = "2030-03-31";

export const is = (id, op, right?) => ({ left: `{{ @.${id} }}`, op, right });
export const field = (id, type = "text", more = {}) => ({ id, type, ...more });
export const ask = (id, type = "text", more = {}) => ({ id, fields: [field(id, type)], ...more });
export const choices = (...ids) => ids.map((id) => ({ id }));
const asJson = (value) => JSON.parse(JSON.stringify(value));

export function compiled(definition) {
  const { form, problems } = checkDefinition(asJson({ name: "Sample form", ...definition }));
  if (!form) throw new Error(problems.map(({ message }) => message).join(" "));
  return form;
}

export async function run(form, given) {
  const scenario = scenarioSchema.parse(asJson({ id: "sample", today: TODAY, ...given }));
  checkScenario(form, scenario);
  return runScenario(form, scenario);
}

/** Explores the form, and plays each scenario again as a user would send it. */
export async function exploreAndReplay(form) {
  const explored = await explore(form, TODAY);
  return { ...explored, replayed: await Promise.all(explored.scenarios.map((scenario) => run(form, scenario))) };
}

/** A sample form with a branch, a repeat, an exit and every kind of action. */
export const licence = {
  name: "Sample licence",
  repeats: [{ id: "dogs", min: 1, max: 3 }],
  conditions: [{ id: "isChild", when: is("born", "gt", "{{ slice(addMonths(now(), -216), 0, 10) }}") }],
  pages: [
    {
      id: "you",
      fields: [
        field("fullName", "text", { label: "Full name", maxLength: 40 }),
        field("born", "date"),
        field("trades", "boolean"),
      ],
      next: [{ to: "tooYoung", when: "isChild" }, { to: "company", when: is("trades", "eq", true) }, { to: "dog" }],
    },
    { id: "tooYoung", kind: "exit" },
    {
      id: "company",
      fields: [field("number", "text", { pattern: "^[A-Z]{2}\\d{6}$" })],
      actions: [
        {
          id: "lookup",
          type: "connector",
          params: { connector: "companies", input: { number: "{{ @.number }}" } },
          scenarios: { active: { result: { active: true } }, dissolved: { result: { active: false } } },
          mock: { scenario: "active" },
        },
      ],
    },
    { id: "dissolved", kind: "exit", when: is("lookup.result.active", "eq", false) },
    { id: "dog", repeat: "dogs", fields: [field("dogName"), field("chipped", "boolean")] },
    { id: "chip", repeat: "dogs", when: is("chipped", "eq", true), fields: [field("chipNumber", "number")] },
    { id: "large", when: is("number", "exists") },
    {
      id: "check",
      kind: "summary",
      actions: [
        {
          id: "send",
          type: "http",
          params: { url: "https://example.com/licences/{{ @.fullName }}", body: "{{ $.trigger }}" },
          mock: { status: 201, body: { reference: "L-1" } },
        },
        {
          id: "pdf",
          type: "document",
          params: {
            template: "licence.pdf",
            pdfFields: { Holder: "{{ upper(@.fullName) }}", Dogs: "{{ join(@.dogName) }}" },
          },
          mock: { outcome: "success" },
        },
        {
          id: "tell",
          type: "email",
          when: is("trades", "eq", true),
          params: { to: "trade@example.com", subject: "{{ @.send.body.reference }} for {{ @.number }}" },
          mock: { outcome: "success" },
        },
      ],
    },
    { id: "done", kind: "confirmation" },
  ],
};

export const owner = {
  answers: { fullName: "Sample Owner", born: { day: 1, month: 2, year: 1990 }, trades: false },
  repeatRows: { dogs: [{ dogName: "Rex", chipped: false }] },
};
export const trader = { ...owner, answers: { ...owner.answers, trades: true, number: "AB123456" } };
