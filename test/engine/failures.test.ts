import { describe, expect, test } from "vitest";
import { execute } from "@/lib/engine/execute";
import { StepFailure } from "@/lib/engine/failure";
import { chain, failWith, hang, is, planOf, post, range, repeater, run, set, start, step } from "./support";

const retry = { attempts: 3, backoffMs: 0 };
const bodies = ({ requests }) => requests.map(({ params }) => params.body);

/** Fails the first call whose body is `body`. */
function failOnce(body, details = {}) {
  let failed = false;
  return ({ params }) => {
    if (failed || params.body !== body) return params.body;
    failed = true;
    throw new StepFailure("HTTP_ERROR", "Busy.", details);
  };
}

describe("retry", () => {
  test("stops at its number of attempts, and records each", async () => {
    const result = await run(chain(post(2, {}, { retry })), {}, { answer: failWith("HTTP_ERROR", { hint: "Later." }) });
    expect(result.steps.slice(1).map(({ attempt, status }) => `${attempt} ${status}`)).toEqual([
      "1 failed",
      "2 failed",
      "3 failed",
    ]);
    expect(result.failure).toEqual({ stepNumber: 2, code: "HTTP_ERROR", message: "It went wrong.", hint: "Later." });
  });

  test.each(["MCP_TEST_SECRETS_REFUSED", "CREDITS_EXHAUSTED", "LIMIT_EXCEEDED", "OUTCOME_UNKNOWN"])(
    "never follows %s",
    async (code) => {
      expect((await run(chain(post(2, {}, { retry })), {}, { answer: failWith(code) })).requests).toHaveLength(1);
    },
  );

  test("waits as long as the service asks, until the run is cancelled", async () => {
    const options = { answer: failOnce("a", { retryAfterMs: 200_000 }), signal: AbortSignal.timeout(100) };
    const result = await run(chain(post(2, "a", { retry })), {}, options);
    expect([result.status, bodies(result)]).toEqual(["cancelled", ["a"]]);
  });

  test("does not wait again on a replay, and keeps the times of the first run", async () => {
    const options = { answer: failOnce("a", { retryAfterMs: 200_000, replayed: true }), result: { replayedMs: 5000 } };
    const { attempt } = await run(chain(post(2, "a", { retry })), {}, options);
    expect(attempt(2).startedMs).toBeGreaterThanOrEqual(200_000);
    expect(attempt(2).durationMs).toBeGreaterThanOrEqual(4999);
  });

  test.each([
    ["forEach", chain(post(2, "{{ $item }}", { retry, forEach: "{{ 1 }}" }))],
    ["a repeater", [start(2), repeater(2, "{{ 1 }}", [3], { retry }), post(3, "{{ $item }}")]],
  ])("of %s repeats no item that succeeded", async (_, steps) => {
    const result = await run(steps, ["a", "b", "c"], { answer: failOnce("b") });
    expect(bodies(result)).toEqual(["a", "b", "b", "c"]);
    expect(result.output).toEqual(["a", "b", "c"]);
    expect(result.steps[1]).toMatchObject({ status: "failed", output: ["a"] });
  });

  const callChild = (more = {}) => step(2, "flow/subflow", { workflowId: "child", input: "{{ 1 }}" }, more);
  const twoWrites = [post(3, "first {{ $item }}", { next: [4] }), post(4, "second {{ $item }}")];
  const loop = (more = {}) => [start(2), repeater(2, "{{ 1 }}", [3], more), ...twoWrites];
  const subflowPerItem = chain(post(2, "first {{ 1 }}"), post(3, "second {{ 1 }}"));

  test.each([
    ["a repeater", loop({ retry }), undefined],
    ["a subflow around a repeater", chain(callChild({ retry })), loop()],
    [
      "a subflow for each item",
      chain(step(2, "flow/subflow", { workflowId: "child", input: "{{ $item }}" }, { retry, forEach: "{{ 1 }}" })),
      subflowPerItem,
    ],
    [
      "a repeater around a subflow",
      [
        start(2),
        repeater(2, "{{ 1 }}", [3], { retry }),
        step(3, "flow/subflow", { workflowId: "child", input: "{{ $item }}" }),
      ],
      subflowPerItem,
    ],
  ])("of %s goes on from the step that failed", async (_, steps, child) => {
    const result = await run(steps, ["a", "b", "c"], { workflows: { child }, answer: failOnce("second b") });
    expect(bodies(result).join()).toBe("first a,second a,first b,second b,second b,first c,second c");
    expect(result.output).toEqual(["second a", "second b", "second c"]);
    expect(new Set(result.requests.map(({ position }) => position)).size).toBe(7);
  });

  test("of a subflow keeps its outputs, its globals and the items that a forEach had done", async () => {
    const each = post(3, "{{ 2 }} {{ @.saved }} {{ $item }}", { forEach: "{{ 1 }}" });
    const options = { workflows: { child: chain(post(2, "x", { saveAs: "saved" }), each) }, answer: failOnce("x x b") };
    const result = await run(chain(callChild({ retry })), ["a", "b"], options);
    expect(bodies(result)).toEqual(["x", "x x a", "x x b", "x x b"]);
    expect(result.output).toEqual(["x x a", "x x b"]);
  });

  test("of a subflow that timed out is replayed with no new call", async () => {
    const workflows = { child: chain(post(2, "a", { retry: { attempts: 2, backoffMs: 0 } }), post(3, "b")) };
    const steps = chain(callChild({ retry, timeoutSeconds: 0.2 }));
    let calls = 0;
    const first = await run(steps, {}, { workflows, answer: (request) => (calls++ === 0 ? hang(request) : "sent") });
    const positions = ({ requests }) => requests.map(({ position }) => position);
    const fromJournal = ({ position }) => (position === positions(first)[0] ? failWith("STEP_TIMEOUT")() : "sent");
    expect(bodies(first)).toEqual(["a", "a", "b"]);
    expect(positions(await run(steps, {}, { workflows, answer: fromJournal }))).toEqual(positions(first));
  });

  test("of a subflow does not resend a write whose outcome is unknown", async () => {
    const options = { workflows: { child: chain(post(2)) }, answer: failWith("OUTCOME_UNKNOWN") };
    const { requests } = await run(chain(step(2, "flow/subflow", { workflowId: "child" }, { retry })), {}, options);
    expect(requests).toHaveLength(1);
  });
});

describe("onError: continue", () => {
  const steps = chain(post(2, {}, { onError: "continue" }), set(3, { saw: "{{ 2.error.code }}" }));

  test("leaves the failed attempt and a warning", async () => {
    const result = await run(steps, {}, { answer: failWith("HTTP_ERROR", { logs: ["printed"] }) });
    expect(result).toMatchObject({
      status: "succeeded",
      output: { saw: "HTTP_ERROR" },
      warningCodes: ["STEP_ERROR_IGNORED"],
    });
    expect(result.attempt(2)).toMatchObject({ status: "failed", error: { code: "HTTP_ERROR" }, logs: ["printed"] });
  });

  test.each(["MCP_TEST_SECRETS_REFUSED", "MCP_PAUSED", "HOST_NOT_ALLOWED"])("does not swallow %s", async (code) => {
    expect(await run(steps, {}, { answer: failWith(code) })).toMatchObject({ failure: { code }, order: "1 2" });
  });

  test("does not open a filter", async () => {
    const filter = step(2, "flow/filter", { when: is("a", "gt", 1) }, { onError: "continue" });
    expect(await run(chain(filter, post(3)))).toMatchObject({ status: "succeeded", requests: [] });
  });
});

describe("time", () => {
  test("a call is aborted at its step's timeout", async () => {
    const { failure } = await run(chain(post(2, {}, { timeoutSeconds: 0.01 })), {}, { answer: hang });
    expect(failure).toMatchObject({ stepNumber: 2, code: "STEP_TIMEOUT" });
  });

  test("a repeater's timeout is not swallowed by a step inside it", async () => {
    const steps = [
      start(2),
      repeater(2, [1, 2], [3], { timeoutSeconds: 0.05 }),
      post(3, {}, { onError: "continue", retry }),
    ];
    const result = await run(steps, {}, { answer: hang });
    expect(result).toMatchObject({ failure: { stepNumber: 2, code: "STEP_TIMEOUT" }, order: "1 2 2[0]3" });
  });

  test("cancelling aborts the call in flight and starts nothing more", async () => {
    const controller = new AbortController();
    const answer = (request) => Promise.all([hang(request), controller.abort()]);
    const result = await run(
      chain(post(2, {}, { retry, onError: "continue" }), post(3)),
      {},
      { answer, signal: controller.signal },
    );
    expect(result).toMatchObject({ status: "cancelled", failure: null, order: "1 2", unreachedSteps: [3] });
    expect(result.attempt(2).status).toBe("cancelled");
  });

  test("long pure work lets the event loop turn, so it can be stopped", async () => {
    const params = { items: "{{ 1.a }}", where: is("{{ $item }}", "in", "{{ 1.b }}") };
    const data = { a: range(200_000), b: Array(200_000).fill(-1) };
    const cancelled = await run(chain(step(2, "data/list", params)), data, { signal: AbortSignal.timeout(50) });
    expect(cancelled.status).toBe("cancelled");
    const timed = await run(chain(step(2, "data/list", params, { timeoutSeconds: 0.02 })), data);
    expect(timed.failure.code).toBe("STEP_TIMEOUT");
  });
});

describe("limits", () => {
  const doubling = (count, fields) => chain(...range(count).map((n) => set(n + 2, fields(`{{ ${n + 1} }}`))));
  const large = { text: "x".repeat(1_500_000) };
  const goOn = { onError: "continue" };

  test.each([
    ["an output that doubles by sharing", doubling(60, (last) => ({ a: last, b: last })), {}, "4 MiB"],
    ["nesting", doubling(120, (last) => ({ a: last })), {}, "100 levels"],
    ["built text", chain(set(2, { a: '{{ replace(1.text, "x", 1.text) }}' })), large, "4 MiB"],
    ["many built texts", chain(set(2, { a: Array(500).fill("{{ length(upper(1.text)) }}") })), large, "templates"],
    ["a call's params", chain(post(2, Array(500).fill("{{ 1 }}"))), large, "4 MiB"],
    ["a forEach's outputs", chain(set(2, { a: "{{ 1 }}" }, { forEach: "{{ [1, 2, 3] }}" })), large, "4 MiB"],
    ["all outputs", chain(...range(30).map((n) => set(n + 2, { a: "{{ 1 }}" }, goOn))), large, "32 MiB"],
    ["globals", chain(set(2, { a: "{{ 1 }}" }, { saveAs: "a", ...goOn })), large, "1 MiB"],
    ["forEach items", chain(post(2, {}, { forEach: "{{ 1 }}" })), range(1001), "1001 items"],
    ["repeater items", [start(2), repeater(2, "{{ 1 }}", [3]), post(3)], range(1001), "1001 items"],
    [
      "attempts",
      [start(2), repeater(2, "{{ 1 }}", [3], goOn), repeater(3, "{{ 1 }}", [4], goOn), set(4, {}, goOn)],
      range(200),
      "10000",
    ],
  ])("%s", async (_, steps, data, words) => {
    const { failure, requests } = await run(steps, data);
    expect(failure).toMatchObject({ code: "LIMIT_EXCEEDED", message: expect.stringContaining(words) });
    expect(requests).toEqual([]);
  });

  test("work that cannot be paused", async () => {
    const when = { any: Array(20_000).fill(is("{{ 1 }}", "contains", -1)) };
    const { failure } = await run(chain(step(2, "flow/filter", { when })), range(500_000));
    expect(failure).toMatchObject({ code: "LIMIT_EXCEEDED", message: expect.stringContaining("1000 ms") });
  });

  test("a large pattern on long text", async () => {
    const when = is("{{ 1.text }}", "matches", "x{1000}y");
    expect((await run(chain(step(2, "flow/filter", { when })), large)).failure.message).toContain("at most");
  });

  test("warnings", async () => {
    const { warningCodes } = await run(chain(set(2, { a: range(300).map((n) => `{{ 1.k${n} }}`) })));
    expect([warningCodes.length, warningCodes.at(-1)]).toEqual([101, "MORE_WARNINGS"]);
  });
});

describe("inputSchema", () => {
  const check = async (inputSchema, data, trigger = start()) =>
    (await run([trigger], data, { definition: { inputSchema } })).failure;

  test("describes a webhook's body, and names the field at fault", async () => {
    const schema = { properties: { id: { pattern: "^(a+)+$" }, code: { pattern: "^b$" } } };
    const webhook = step(1, "http/new-requests");
    expect(await check(schema, { id: "aa", code: "b" }, webhook)).toBeNull();
    expect(await check(schema, { id: `${"a".repeat(9999)}!` }, webhook)).toMatchObject({
      stepNumber: 1,
      code: "INVALID_INPUT",
      message: expect.stringContaining("input/id"),
    });
  });

  test("finds duplicates in a long list", async () => {
    const items = range(100_000).map((id) => ({ id, a: 1 }));
    expect(await check({ uniqueItems: true }, items)).toBeNull();
    expect((await check({ uniqueItems: true }, [{ a: 1, id: 0 }, ...items])).message).toContain("duplicate");
  });

  test("follows references, but not without end", async () => {
    const level = (n) => [
      `d${n}`,
      n === 60 ? { type: "number" } : { allOf: Array(2).fill({ $ref: `#/$defs/d${n + 1}` }) },
    ];
    const $defs = Object.fromEntries(range(61).map(level));
    expect((await check({ $defs, $ref: "#/$defs/d58" }, "a")).message).toContain("must be number");
    expect((await check({ $defs, $ref: "#/$defs/d0" }, 1)).message).toContain("too long");
    expect((await check({ $ref: "#" }, 1)).message).toContain("too long");
  });
});

test("a fault of the host's own is not taken for the workflow's", async () => {
  const answer = () => Promise.reject(new Error("The database is gone."));
  await expect(run(chain(post(2, {}, { retry, onError: "continue" })), {}, { answer })).rejects.toThrow("database");
});

test("a plan with an error runs nothing", async () => {
  const plan = planOf(chain(post(2), set(3, { a: "{{ 9.a }}" })));
  const outcome = await execute(
    plan,
    { mode: "execute", startedAt: 0, usePins: false },
    { signal: new AbortController().signal },
  );
  expect(outcome).toMatchObject({ status: "failed", trace: { steps: [], failure: { stepNumber: 3 } } });
});
