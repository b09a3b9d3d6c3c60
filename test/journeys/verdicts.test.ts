// What must not pass for want of evidence, and what a batch must not share.
import { describe, expect, test } from "vitest";
import { runBatch } from "@/lib/journeys/scenarios/batch";
import { exploredName } from "@/lib/journeys/scenarios/words";
import { ask, compiled, field, is, licence, owner, run, TODAY } from "./support";

const form = compiled(licence);
const notVisited = (pageId) => ({ kind: "pageNotVisited", pageId });

test.each([
  [[notVisited("large")], "incomplete"],
  [[{ kind: "action", actionId: "tell", count: 0 }], "incomplete"],
  [[{ kind: "validationFailure", fieldId: "chipNumber", value: false }], "incomplete"],
  [[{ kind: "value", path: "chipNumber", value: null }], "incomplete"],
  [
    [notVisited("company"), { kind: "pageVisited", pageId: "dog" }, { kind: "value", path: "trades", value: false }],
    "passed",
  ],
  [[notVisited("large"), { kind: "validationFailure", fieldId: "dogName" }], "passed"],
  [[{ kind: "completed" }], "failed"],
])("after a forgotten answer, %j is %s", async (assertions, verdict) => {
  expect(await run(form, { answers: owner.answers, assertions })).toMatchObject({
    verdict,
    incomplete: verdict === "incomplete" ? ['It stopped on "dog" for want of an answer to "dogName".'] : [],
  });
});

test("an answer that is blank on purpose proves that a later page stays shut", async () => {
  const scenario = { answers: { ...owner.answers, fullName: "" }, assertions: [notVisited("check")] };
  expect((await run(form, scenario)).verdict).toBe("passed");
});

test.each([
  [{ kind: "validationFailure", code: "tooLong", value: false }, 'no code "tooLong"'],
  [{ kind: "value", path: "born.year", value: null }, 'no part "year"'],
  [{ kind: "value", path: "dogs[0].dogNme", value: null }, 'no field "dogNme"'],
])("%j could never fail, and is refused", (assertion, words) =>
  expect(run(form, { ...owner, assertions: [assertion] })).rejects.toThrow(words),
);

test("a condition that fails as an assertion reads it is not taken for no answer", async () => {
  const conditions = [{ id: "broken", when: { left: "{{ dateAdd(@.a, 1, 'days') }}", op: "exists" } }];
  const assertions = [{ kind: "value", path: "broken", value: null }];
  const result = await run(compiled({ conditions, pages: [ask("a")] }), { answers: { a: "no date" }, assertions });
  expect(result.verdict).toBe("incomplete");
});

test("a changed answer holds on every page that asks the same question", async () => {
  const pages = [ask("name"), { id: "confirm", fields: [field("name")] }, { id: "check", kind: "summary" }];
  const steps = [
    { pageId: "check", targetPageId: "name" },
    { pageId: "name", answers: { name: "New" } },
  ];
  const result = await run(compiled({ pages }), { answers: { name: "Old" }, steps, output: { values: ["name"] } });
  expect(result.values).toEqual({ name: "New" });
});

test("scenarios that share an answer check it against their own day and their own page's rules", async () => {
  const pages = [
    { id: "when", fields: [field("day", "date", { maxDaysInFuture: 0 }), field("strict", "boolean")] },
    { id: "again", when: is("strict", "eq", true), fields: [field("day", "date", { max: "2000-01-01" })] },
    ask("why", "text", { when: is("strict", "eq", true) }),
  ];
  const scenarios = [
    { id: "a" },
    { id: "b", today: "2030-01-01" },
    { id: "c", answers: { strict: true } },
    { id: "d" },
  ];
  const defaults = { today: TODAY, answers: { day: TODAY, strict: false, why: "Sample" } };
  const results = await runBatch(compiled({ pages }), scenarios, defaults, () => true);
  expect(results.map(({ validation }) => validation[0]?.pageId)).toEqual([undefined, "when", "again", undefined]);
  expect(results[0].unusedAnswers).toEqual(["why"]);
});

test("a field is answered by its alias, which then counts as used", async () => {
  const form = compiled({ pages: [{ id: "a", fields: [field("q1", "number", { alias: "age" })] }] });
  const assertions = [{ kind: "validationFailure", fieldId: "age", code: "format" }];
  expect(await run(form, { answers: { age: "old" }, assertions })).toMatchObject({
    verdict: "passed",
    unusedAnswers: [],
  });
});

test("a route to an exit is named by the question that led there", () => {
  const assertions = [
    { kind: "status", value: "exited" },
    { kind: "route", value: ["you", "tooYoung"] },
  ];
  expect(exploredName(form, { id: "route-2", assertions })).toBe("Route 2 reaches an exit after “you”");
});

describe("rows", () => {
  const send = (id) => ({
    id,
    type: "http",
    params: { url: "https://example.com", body: "{{ $.trigger }}" },
    mock: { status: 200 },
  });
  const formWith = (repeat) =>
    compiled({
      repeats: [{ id: "pets", ...repeat }],
      pages: [
        ask("pet", "text", { repeat: "pets", actions: [send("look")] }),
        { id: "check", kind: "summary", actions: [send("send")] },
      ],
    });
  const repeatRows = { pets: [{ pet: "Rex" }, { pet: "Bo" }] };

  test("hold answers alone, and their actions' results are read apart", async () => {
    const { actions, values } = await run(formWith({}), { repeatRows, output: { values: ["look[1].status"] } });
    expect([actions.at(-1).payload.body, values]).toEqual([repeatRows, { "look[1].status": 200 }]);
  });

  test("that the form never asks for are reported", async () => {
    expect((await run(formWith({ count: 1 }), { repeatRows })).unusedAnswers).toEqual(["pets[1]"]);
  });

  test("are not all lost when the first is made blank", async () => {
    const steps = [
      { pageId: "check", targetPageId: "pet" },
      { pageId: "pet", answers: { pet: "" } },
    ];
    const { validation } = await run(formWith({ min: 0 }), { repeatRows, steps });
    expect(validation).toMatchObject([{ fieldId: "pet", repeatIndex: 0, code: "required" }]);
  });
});
