import { expect, test } from "vitest";
import { triggerOutput } from "@/lib/engine/trigger";
import { codesOf, planOf, run, set, step } from "../engine/support";

const request = { headers: {}, query: {}, method: "POST" };

test.each([
  ["trigger/manual", {}, { a: 1 }, { a: 1 }],
  ["trigger/chat", {}, "Hello", { message: "Hello" }],
  ["http/new-requests", {}, { a: 1 }, { ...request, body: { a: 1 } }],
  ["http/new-requests", {}, { body: [1], method: "PUT" }, { ...request, body: [1], method: "PUT" }],
  ["http/new-requests", { bodyOnly: true }, { body: { a: 1 }, query: {} }, { a: 1 }],
  ["http/new-requests", { bodyOnly: true }, { title: "A", body: "B" }, { title: "A", body: "B" }],
  ["trigger/schedule", { every: "6h" }, {}, { at: "1970-01-01T00:00:00.000Z" }],
  ["trigger/event", { type: "signal" }, { id: 1 }, { signal: { id: 1 } }],
  ["trigger/event", { type: "signal" }, { signal: { id: 1 } }, { signal: { id: 1 } }],
  ["errorTrigger", {}, { executionId: "a" }, { executionId: "a" }],
])("%s with %j shapes %j", (key, params, data, output) => {
  expect(triggerOutput(planOf([step(1, key, params)]), { data }, 0)).toEqual(output);
});

test("a recorded event is kept as it is, and without an event testingData is used", () => {
  const plan = planOf([step(1, "http/new-requests", {}, { testingData: { a: 1 } })]);
  expect(triggerOutput(plan, { recorded: { b: 2 } })).toEqual({ b: 2 });
  expect(triggerOutput(plan, undefined).body).toEqual({ a: 1 });
});

test.each([
  {},
  { cron: "0 9 * * *", every: "1h" },
  { cron: "61 9 * * *" },
  { cron: "* * * * * *" },
  { cron: "0 0 30 2 *" },
  { cron: "0 9 * * *", timeZone: "Nowhere" },
  { every: "0m" },
])("the schedule %j is refused", (params) => {
  expect(codesOf([step(1, "trigger/schedule", params)])).toEqual(["INVALID_PARAMS"]);
});

test("a chat's output is @.response, whichever step is last", async () => {
  const reply = set(2, { text: "You said {{ 1.message }}" }, { saveAs: "response", next: [3] });
  expect((await run([step(1, "trigger/chat", {}, { next: [2] }), reply, set(3, {})], "hi")).output).toEqual({
    text: "You said hi",
  });
});
