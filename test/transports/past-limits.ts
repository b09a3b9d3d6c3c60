// Ways past the stated limits. Each is [what, limit, how a refusal names it, the call that asks for `n` of it].
import { freshKey } from "../support/client";
import { chain, code, save, saveAndRun, set } from "../support/workflows";

const [KiB, MiB] = [1024, 1024 * 1024];
const text = (length) => "x".repeat(length);
const many = (length, make = (index) => index) => Array.from({ length }, (_, index) => make(index));
const named = (length) => Object.fromEntries(many(length, (index) => [`a${index}`, ""]));
const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));
const step = (key, params, more = {}) => ({ key, params, ...more });

/** A draft with an error is saved, and then refuses to run. */
const running = (make, data?) => async (client, n) => {
  const args = { mockTriggerData: data?.(n) ?? {}, writeMode: "execute" };
  const { failure } = await saveAndRun(client, chain(...make(n)), args);
  if (failure) throw failure;
};
const calling = (name, make) => async (client, n) => client.rest(name, await make(n, client));
const onWorkflow = (name, make) =>
  calling(name, async (n, client) => ({ workflowId: await save(client, chain(set({}))), ...make(n) }));
const form = (make) =>
  calling("create_form", (n) => ({ definition: { name: "Sample", pages: [{ id: "p" }], ...make(n) } }));
const page = (make) => form((n) => ({ pages: [{ id: "p", ...make(n) }] }));
const journey = (make) =>
  calling("testJourney", async (n, client) => {
    const { formId } = await client.rest("create_form", { definition: { name: "Sample", pages: [{ id: "p" }] } });
    return { formId, scenarios: [{ id: "s" }], ...make(n) };
  });
const scenario = (make) => journey((n) => ({ scenarios: [{ id: "s", ...make(n) }] }));
const testCase = (type, make) => calling("create_test_case", (n) => ({ name: "Sample", type, ...make(n) }));
const plan = (make) =>
  calling("create_test_plan", (n) => ({
    name: "Sample",
    devices: [{ browser: "server", suite_ids: [1] }],
    ...make(n),
  }));
const row = (make) =>
  calling("put_data_store_row", async (n, client) => {
    const { name } = await client.rest("create_data_store", { name: freshKey().idempotencyKey });
    return { store: name, key: "k", value: 1, ...make(n) };
  });

const tool = (index) => ({ name: `t${index}`, description: "Sample", step: 3 });
const agent = (make) =>
  running((n) => [step("ai/agent", { prompt: "Help.", tools: [tool(0)], ...make(n) }, { next: [] }), set({})]);

const matching = (right) => step("flow/filter", { when: { left: "a", op: "matches", right } });
const loop = (index) =>
  step("flow/repeater", { items: [1] }, { next: [], branches: [{ id: "each", next: [index + 3] }] });
/** A step whose output is `bytes` long, made of quarters so that the request stays small. */
const QUARTERS = set({ a: "{{ 1.body.a }}".repeat(4) });
const quarter = (bytes) => ({ a: text(Math.ceil(bytes / 4)) });

export const PAST_LIMITS = [
  [
    "nesting of JSON",
    100,
    "100 levels",
    running(
      () => [],
      (n) => ({ a: nested(n) }),
    ),
  ],
  [
    "mockInputs",
    64 * KiB,
    "64 KiB",
    onWorkflow("test_step", (n) => ({ step: 2, mockInputs: { 1: text(n) }, ...freshKey() })),
  ],
  ["a page of a list", 200, "200", calling("list_workflows", (limit) => ({ limit }))],

  ["a definition's size", 2 * MiB, "2 MiB", running((n) => [set({ a: text(n) })])],
  ["steps", 1000, "1000", running((n) => many(n - 1, () => set({})))],
  ["an expression", 2000, "2000", running((n) => [set({ a: `{{"${text(n - 2)}"}}` })])],
  ["all templates", 256 * KiB, "256 KiB", running((n) => [set({ a: `{{"${text(1022)}"}}`.repeat(n / KiB + 1) })])],
  ["patterns", 200, "200", running((n) => many(n, (index) => matching(`a${index}`)))],
  ["a pattern", 1000, "1000", running((n) => [matching(text(n))])],
  [
    "a JSON Schema",
    64 * KiB,
    "64 KiB",
    (client, n) => saveAndRun(client, { ...chain(), inputSchema: { title: text(n) } }),
  ],
  ["headers", 1000, "1000", running((n) => [step("http/request", { url: "{{ 1.body.url }}", headers: named(n) })])],
  ["nesting of loops", 10, "10", running((n) => [...many(n, loop), set({})])],
  ["retry.attempts", 10, "10", running((attempts) => [{ ...set({}), retry: { attempts } }])],
  ["timeoutSeconds", 240, "240", running((timeoutSeconds) => [{ ...code("return 1"), timeoutSeconds }])],

  [
    "items in a loop",
    1000,
    "1000",
    running(
      () => [{ ...set({}), forEach: "{{ 1.body.a }}" }],
      (n) => ({ a: many(n) }),
    ),
  ],
  ["a step's output", 4 * MiB, "4 MiB", running(() => [QUARTERS], quarter)],
  ["globals", MiB, "1 MiB", running(() => [{ ...QUARTERS, saveAs: "a" }], quarter)],
  ["an event", 256 * KiB, "256 KiB", calling("post_event", (n) => ({ type: "signal", data: { a: text(n) } }))],
  ["matches in a preview", 100, "100", onWorkflow("preview_trigger", (count) => ({ count }))],

  ["a model's answer", 64_000, "64000", agent((maxOutputTokens) => ({ maxOutputTokens }))],
  ["an agent's turns", 50, "50", agent((maxTurns) => ({ maxTurns }))],
  ["an agent's tools", 50, "50", agent((n) => ({ tools: many(n, tool) }))],

  [
    "a browser case's steps",
    200,
    "200",
    testCase("BROWSER", (n) => ({ steps: many(n, () => ({ action: "open", url: "/" })) })),
  ],
  [
    "a browser step's text",
    10_000,
    "10000",
    testCase("BROWSER", (n) => ({ steps: [{ action: "open", url: text(n) }] })),
  ],
  ["a browser's wait", 60, "60", testCase("BROWSER", (seconds) => ({ steps: [{ action: "wait", seconds }] }))],
  ["a note", 20_000, "20000", calling("create_test_note", (n) => ({ kind: "persona", name: "Sample", text: text(n) }))],
  [
    "an API case's requests",
    100,
    "100",
    testCase("API_TESTCASE", (n) => ({ requests: many(n, () => ({ url: "/" })) })),
  ],
  ["a case's size", MiB, "1 MiB", onWorkflow("create_test_case", (n) => ({ name: "Sample", expectedOutput: text(n) }))],

  ["a secret", 8192, "8192", calling("set_secret", (n) => ({ name: "A", value: text(n), hosts: ["example.com"] }))],
  [
    "a secret's hosts",
    50,
    "50",
    calling("set_secret", (n) => ({ name: "A", value: text(9), hosts: many(n, (index) => `h${index}.example.com`) })),
  ],
  ["a row's key", 512, "512", row((n) => ({ key: text(n) }))],
  ["a row's value", 256 * KiB, "256 KiB", row((n) => ({ value: text(n) }))],

  ["a form's pages", 200, "200", form((n) => ({ pages: many(n, (index) => ({ id: `p${index}` })) }))],
  ["a form's fields", 2000, "2000", page((n) => ({ fields: many(n, (index) => ({ id: `f${index}`, type: "text" })) }))],
  ["a form's routes", 2000, "2000", page((n) => ({ next: many(n, () => ({ to: "p" })) }))],
  ["a form's tasks", 50, "50", page((n) => ({ tasks: many(n, (index) => ({ id: `t${index}`, startPage: "p" })) }))],
  ["a form's conditions", 1000, "1000", form((n) => ({ conditions: many(n, (index) => ({ id: `c${index}` })) }))],
  [
    "a field's choices",
    5000,
    "5000",
    page((n) => ({ fields: [{ id: "f", type: "choice", choices: many(n, (id) => ({ id })) }] })),
  ],
  ["a repeat's rows", 50, "50", form((max) => ({ repeats: [{ id: "r", max }] }))],
  [
    "an imported form's pages",
    200,
    "200",
    calling("import_form", (n) => ({ definition: { pages: many(n, (index) => ({ path: `/p${index}` })) } })),
  ],
  ["scenarios", 20, "20", journey((n) => ({ scenarios: many(n, (index) => ({ id: `s${index}` })) }))],
  ["a scenario's steps", 100, "100", scenario((n) => ({ steps: many(n, () => ({ pageId: "p" })) }))],
  ["a scenario's assertions", 100, "100", scenario((n) => ({ assertions: many(n, () => ({ kind: "completed" })) }))],
  ["a scenario's moves", 500, "500", journey((maxTransitions) => ({ limits: { maxTransitions } }))],

  [
    "cases in a suite",
    5000,
    "5000",
    calling("create_test_suite", (n) => ({ name: "Sample", test_type: "BROWSER", test_case_ids: many(n, () => 1) })),
  ],
  ["devices in a plan", 50, "50", plan((n) => ({ devices: many(n, () => ({ browser: "server", suite_ids: [1] })) }))],
  ["a plan's variables", 100, "100", plan((n) => ({ variables: named(n) }))],
  ["parallel_nodes", 32, "32", plan((parallel_nodes) => ({ parallel_nodes }))],
  ["a plan's retries", 5, "5", plan((retries) => ({ retries }))],
];
