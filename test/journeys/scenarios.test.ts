import { describe, expect, test } from "vitest";
import { Journey } from "@/lib/journeys/run/journey";
import { ask, choices, compiled, field, is, licence, owner, run, trader } from "./support";

const form = compiled(licence);
const completed = [{ kind: "completed", value: true }];
const payloadOf = (result, id) => result.actions.findLast(({ actionId }) => actionId === id)?.payload;

describe("verdicts", () => {
  test("every kind of assertion passes on what happened, and fails on anything else", async () => {
    const pairs = [
      [{ kind: "completed" }, { value: false }],
      [{ kind: "status", value: "completed" }, { value: "exited" }],
      [{ kind: "route", value: ["you", "company", "dog", "large", "check", "done"] }, { value: ["you", "company"] }],
      [{ kind: "pageVisited", pageId: "company" }, { pageId: "chip" }],
      [{ kind: "pageNotVisited", pageId: "chip" }, { pageId: "company" }],
      [{ kind: "value", path: "dogs[0].dogName", value: "Rex" }, { path: "dogs[1].dogName" }],
      [{ kind: "validationFailure", value: false }, { value: true }],
      [{ kind: "action", actionId: "tell", payload: { subject: "L-1 for AB123456" } }, { exact: true }],
      [{ kind: "action", actionId: "pdf", payload: { pdfFields: { Holder: "SAMPLE OWNER" } } }, { invocation: 2 }],
      [{ kind: "action", actionId: "send", count: 1 }, { count: 0 }],
    ];
    expect((await run(form, { ...trader, assertions: pairs.map(([right]) => right) })).verdict).toBe("passed");
    const wrong = await run(form, { ...trader, assertions: pairs.map(([right, change]) => ({ ...right, ...change })) });
    expect([wrong.verdict, wrong.execution.status]).toEqual(["failed", "completed"]);
    expect(wrong.assertions.map(({ outcome }) => outcome)).toEqual(pairs.map(() => "failed"));
  });

  test("a refusal can pass, and a run without assertions cannot", async () => {
    const blank = { answers: { ...owner.answers, fullName: "" } };
    const result = await run(form, { ...blank, assertions: [{ kind: "validationFailure", fieldId: "fullName" }] });
    expect(result).toMatchObject({ verdict: "passed", execution: { status: "validationStopped", route: ["you"] } });
    expect(result.validation).toMatchObject([{ message: "Full name is required." }]);
    expect((await run(form, owner)).verdict).toBe("notAsserted");
  });

  test("an unfinished run proves nothing absent, but what it did see still fails", async () => {
    const unfinished = { ...trader, mocks: { missing: "needsMock" } };
    const result = await run(form, { ...unfinished, assertions: [{ kind: "pageNotVisited", pageId: "done" }] });
    expect(result).toMatchObject({ verdict: "incomplete", execution: { status: "needsMock" } });
    expect(result.execution.message).toContain('mocks.actions["lookup"]');
    expect(
      (await run(form, { ...unfinished, assertions: [{ kind: "pageNotVisited", pageId: "company" }] })).verdict,
    ).toBe("failed");
  });

  test("a step that never applies, a limit and a broken template each keep it from passing", async () => {
    expect((await run(form, { ...owner, steps: [{ pageId: "company" }], assertions: completed })).verdict).toBe(
      "incomplete",
    );
    const loop = compiled({ pages: [{ id: "a", next: [{ to: "a" }] }] });
    expect(await run(loop, { assertions: [{ kind: "completed", value: false }] })).toMatchObject({
      verdict: "incomplete",
      execution: { status: "limitReached", transitions: 200 },
    });
    const broken = compiled({ pages: [ask("a"), { id: "b", when: is("a", "gt", 1) }] });
    expect(
      await run(broken, { answers: { a: "x" }, assertions: [{ kind: "pageNotVisited", pageId: "b" }] }),
    ).toMatchObject({
      verdict: "incomplete",
      execution: { status: "error" },
    });
  });

  test.each([
    [{ answers: { fullname: "a" } }, 'no field "fullname"'],
    [{ assertions: [{ kind: "pageNotVisited", pageId: "compnay" }] }, 'no page "compnay"'],
    [{ assertions: [{ kind: "value", path: "nothing.x", value: null }] }, 'no field "nothing"'],
    [{ mocks: { actions: { lookup: { scenario: "gone" } } } }, "active, dissolved"],
    [{ steps: [{ pageId: "you", answers: { number: "" } }] }, 'no field "number"'],
    [{ repeatRows: { dogs: Array(51).fill({}) } }, "limit of 50"],
    [{ steps: Array(101).fill({ pageId: "you" }) }, "limit of 100"],
    [{ assertions: Array(101).fill(completed[0]) }, "limit of 100"],
  ])("mistake %# is refused", (scenario, words) => expect(run(form, scenario)).rejects.toThrow(words));
});

describe("steps", () => {
  test("a retry keeps what else was typed", async () => {
    const steps = [{ pageId: "you", visit: 2, answers: { fullName: "Second Try" } }];
    const result = await run(form, { ...owner, answers: { ...owner.answers, fullName: "" }, steps });
    expect([result.execution.route, result.validation.length]).toEqual([["you", "dog", "check", "done"], 1]);
    expect(payloadOf(result, "send").url).toBe("https://example.com/licences/Second%20Try");
  });

  test.each([
    [
      "the back link",
      [
        { pageId: "dog", control: "back" },
        { pageId: "company", control: "back" },
      ],
      ["company", "you", "dog"],
    ],
    ["a Change link", [{ pageId: "check", targetPageId: "you" }], ["large", "check", "you"]],
  ])("an answer abandoned by %s drives no condition and reaches no action", async (_name, steps, middle) => {
    const result = await run(form, { ...trader, steps: [...steps, { pageId: "you", answers: { trades: false } }] });
    expect(result.execution.route).toEqual(["you", "company", "dog", ...middle, "check", "done"]);
    expect(payloadOf(result, "send").body).toEqual({
      ...owner.answers,
      born: "1990-02-01",
      dogs: owner.repeatRows.dogs,
    });
    expect(payloadOf(result, "tell")).toBeUndefined();
  });

  test("a change shows only the pages that it opens, and runs an action again only if its payload differs", async () => {
    const steps = [
      { pageId: "check", targetPageId: "you" },
      { pageId: "you", answers: { trades: true } },
      { pageId: "check", targetPageId: "you" },
      { pageId: "you", answers: { fullName: "Other" } },
    ];
    const result = await run(form, { ...trader, answers: { ...trader.answers, trades: false }, steps });
    expect(result.execution.route).toEqual([
      "you",
      "dog",
      "check",
      "you",
      "company",
      "large",
      "check",
      "you",
      "check",
      "done",
    ]);
    expect(result.actions.map(({ actionId }) => actionId)).toEqual(["lookup", "send", "pdf", "tell"]);
  });

  test("the back link leaves an exit, and a move that is not on offer needs input", async () => {
    const steps = [
      { pageId: "tooYoung", control: "back" },
      { pageId: "you", answers: { born: "2012-03-31" } },
    ];
    const result = await run(form, { ...owner, answers: { ...owner.answers, born: "2012-04-01" }, steps });
    expect(result.execution.route).toEqual(["you", "tooYoung", "you", "dog", "check", "done"]);
    expect((await run(form, { steps: [{ pageId: "you", control: "back" }] })).execution.status).toBe("needsInput");
  });
});

describe("repeats", () => {
  const dogs = [
    { dogName: "A", chipped: true, chipNumber: 1 },
    { dogName: "B", chipped: false },
    { dogName: "C", chipped: true, chipNumber: 3 },
  ];

  test("each row takes its own route, from rows or from lists of answers", async () => {
    const columns = { dogName: ["A", "B", "C"], chipped: [true, false, true], chipNumber: [1, 2, 3] };
    for (const scenario of [{ ...owner, repeatRows: { dogs } }, { answers: { ...owner.answers, ...columns } }]) {
      const result = await run(form, scenario);
      expect(result.execution.route).toEqual(["you", "dog", "chip", "dog", "dog", "chip", "check", "done"]);
      expect([payloadOf(result, "send").body.dogs, payloadOf(result, "pdf").pdfFields.Dogs]).toEqual([dogs, "A, B, C"]);
    }
  });

  test("a row can be changed and removed, and one too many is refused", async () => {
    const steps = [
      { pageId: "check", targetPageId: "dog", repeatIndex: 2 },
      { pageId: "dog", repeatIndex: 2, answers: { chipped: false } },
    ];
    const changed = await run(form, { ...owner, repeatRows: { dogs }, steps });
    expect(payloadOf(changed, "send").body.dogs).toEqual([dogs[0], dogs[1], { dogName: "C", chipped: false }]);
    const removed = await run(form, {
      ...owner,
      repeatRows: { dogs },
      steps: [{ pageId: "dog", control: "removeRow", repeatIndex: 1 }],
    });
    expect(payloadOf(removed, "send").body.dogs).toEqual([dogs[0], dogs[2]]);
    expect((await run(form, { ...owner, repeatRows: { dogs: [...dogs, dogs[0]] } })).validation).toMatchObject([
      { code: "maxRows" },
    ]);
  });

  test.each([
    [{ min: 0 }, [], "completed", []],
    [{ min: 2 }, [{ b: "x" }], "validationStopped", [{ b: "x" }]],
    [{ count: "{{ @.a }}" }, [{ b: "x" }, { b: "y" }, { b: "z" }], "completed", [{ b: "x" }, { b: "y" }]],
    [{ count: "{{ @.a - 2 }}" }, [{ b: "x" }], "completed", []],
  ])("%j with the rows %j", async (rules, rows, status, kept) => {
    const counted = compiled({
      repeats: [{ id: "rows", ...rules }],
      pages: [ask("a", "number"), ask("b", "text", { repeat: "rows" })],
    });
    const result = await run(counted, { answers: { a: 2 }, repeatRows: { rows }, output: { values: ["rows"] } });
    expect([result.execution.status, result.values.rows]).toEqual([status, kept]);
  });
});

describe("mocks", () => {
  test("a sequence answers each invocation, a failure holds the page, and a retry takes the next", async () => {
    const mocks = {
      actions: { send: [{ error: "timeout" }, { status: 500 }, { status: 200, body: { reference: "L-3" } }] },
    };
    expect((await run(form, { ...trader, mocks })).execution).toMatchObject({
      status: "actionFailed",
      pageId: "check",
    });
    const retried = await run(form, { ...trader, mocks, steps: [{ pageId: "check", visit: 2 }, { pageId: "check" }] });
    expect(payloadOf(retried, "tell").subject).toBe("L-3 for AB123456");
    const short = await run(form, {
      ...trader,
      mocks: { actions: { send: [{ status: 500 }] } },
      steps: [{ pageId: "check", visit: 2 }],
    });
    expect(short.execution).toMatchObject({ status: "needsMock", message: expect.stringContaining("invocation 2") });
  });

  test("a skipped action takes no entry of its sequence", async () => {
    const action = { id: "verify", type: "http", when: is("x", "eq", 2), params: { url: "https://example.com" } };
    const rows = compiled({
      repeats: [{ id: "rows" }],
      pages: [ask("x", "number", { repeat: "rows", actions: [action] })],
    });
    const result = await run(rows, { answers: { x: [1, 2] }, mocks: { actions: { verify: [{ status: 201 }] } } });
    expect([result.execution.status, result.actions]).toMatchObject([
      "completed",
      [{ invocation: 1, result: { status: 201 } }],
    ]);
  });

  test("a connector's scenario decides the route, and a feed's rows are the choices", async () => {
    const dissolved = await run(form, { ...trader, mocks: { actions: { lookup: { scenario: "dissolved" } } } });
    expect(dissolved.execution).toMatchObject({ status: "exited", pageId: "dissolved" });
    const feed = { id: "towns", type: "feed", params: { feed: "towns" }, mock: { rows: [{ id: "leeds" }] } };
    const fed = compiled({
      pages: [
        { id: "a", actions: [feed] },
        { id: "b", fields: [field("town", "choice", { choicesFrom: "{{ @.towns.rows }}" })] },
      ],
    });
    const statusWith = async (mocks) => (await run(fed, { answers: { town: "york" }, mocks })).execution.status;
    expect([await statusWith({}), await statusWith({ actions: { towns: { rows: ["york"] } } })]).toEqual([
      "validationStopped",
      "completed",
    ]);
  });
});

describe("task lists", () => {
  const tasks = compiled({
    pages: [
      {
        id: "list",
        tasks: [
          { id: "about", startPage: "rents" },
          { id: "home", startPage: "rent", when: is("rents", "eq", true) },
          { id: "sign", startPage: "signed", after: ["about", "home"] },
        ],
        next: [{ to: "check" }],
      },
      ...[ask("rents", "boolean"), ask("name"), ask("rent", "number"), ask("signed", "declaration")],
      { id: "check", kind: "summary" },
    ],
  });
  const answers = { rents: true, name: "A", rent: 500, signed: true };
  const open = (...ids) => ids.map((taskId) => ({ pageId: "list", taskId }));

  test("statuses follow the answers, and the list asks which task is next", async () => {
    const first = await run(tasks, {
      answers,
      assertions: [{ kind: "taskStatus", taskId: "about", value: "completed" }],
    });
    expect([first.verdict, first.execution.status]).toEqual(["incomplete", "needsInput"]);
    expect(first.tasks).toEqual({ about: "notStarted", home: "notApplicable", sign: "cannotStart" });
    const left = await run(tasks, {
      answers,
      steps: [
        ...open("about"),
        { pageId: "name", control: "back" },
        { pageId: "rents", control: "back" },
        { pageId: "list", control: "stop" },
      ],
      assertions: [{ kind: "taskStatus", taskId: "about", value: "inProgress" }],
    });
    expect([left.verdict, left.tasks.home]).toEqual(["passed", "notStarted"]);
    expect((await run(tasks, { steps: open("sign") })).execution.message).toContain("cannotStart");
    expect((await run(tasks, { steps: [{ pageId: "list" }] })).validation[0]).toMatchObject({
      fieldId: "about",
      code: "taskIncomplete",
    });
  });

  test("a task that no longer applies loses its answers", async () => {
    const steps = [
      ...open("about", "home", "sign"),
      { pageId: "check", targetPageId: "rents" },
      { pageId: "rents", answers: { rents: false } },
    ];
    const result = await run(tasks, { answers, steps, output: { values: ["rent", "signed"] } });
    expect(result.execution.route.join(" ")).toBe("list rents name list rent list signed list check rents check");
    expect([result.execution.status, result.values, result.tasks.home]).toEqual([
      "completed",
      { rent: null, signed: true },
      "notApplicable",
    ]);
  });
});

test("a browser can draw a page as it is typed into, and drawing changes nothing", () => {
  const size = field("size", "choice", {
    when: is("pet", "exists"),
    choices: [...choices("small"), { id: "huge", when: is("pet", "eq", "dog") }],
  });
  const journey = new Journey(compiled({ pages: [{ id: "a", fields: [field("pet"), size] }] }));
  const drawn = (pet?) =>
    journey.fields(({ id }) => ({ pet })[id]).map(({ field, choices }) => [field.id, ...choices.map(({ id }) => id)]);
  expect([drawn("dog"), drawn("cat"), drawn()]).toEqual([
    [["pet"], ["size", "small", "huge"]],
    [["pet"], ["size", "small"]],
    [["pet"]],
  ]);
  journey.move({ control: "submit", answer: ({ id }) => ({ pet: "cat", size: "huge" })[id] });
  expect([journey.errors.map(({ code }) => code), journey.fields().map(({ value }) => value)]).toEqual([
    ["choice"],
    ["cat", "huge"],
  ]);
  journey.move({ control: "submit", answer: ({ id }) => ({ size: "small" })[id] });
  expect(journey.ended).toEqual({ status: "completed" });
});
