import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { codeDriver } from "@/lib/effects/drivers/code";
import { closeSandbox } from "@/lib/effects/sandbox";
import { LIMITS } from "@/lib/limits";
import { callWith, failureOf } from "../support";

afterAll(closeSandbox);

const run = (code, inputs = {}, call = {}) => codeDriver.perform({ code, inputs }, callWith(call));
const outputOf = async (...args) => (await run(...args)).output;

describe("output", () => {
  test.each([
    ["return inputs.n + await Promise.resolve(1) // note", 3],
    ["", null],
    ["return { at: new Date(0), gone: undefined }", { at: "1970-01-01T00:00:00.000Z" }],
    ["return { error: new TypeError('no') }", { error: { name: "TypeError", message: "no" } }],
    ["return Array(500).fill([{}]).slice(-101)", Array(101).fill([{}])],
    ["const shared = [1]; return [shared, shared]", [[1], [1]]],
    ["const f = (n) => (n ? 1 + f(n - 1) : 0); return f(1500)", 1500],
    ["return new Uint8Array(48 * 2 ** 20).length", 48 * 2 ** 20],
    ["(async () => { for (;;) await 0; })(); return 1", 1],
  ])("%s", async (code, expected) => expect(await outputOf(code, { n: 2 })).toEqual(expected));

  test("any JSON passes through unchanged", () =>
    fc.assert(
      fc.asyncProperty(fc.jsonValue({ stringUnit: "binary" }), async (value) => {
        const inputs = { value, odd: "\0\ud800" };
        expect(JSON.stringify(await outputOf("return inputs", inputs))).toBe(JSON.stringify(inputs));
      }),
      { seed: 1, numRuns: 300 },
    ));

  test("long work starts over in the slow lane and logs once", async () => {
    const code = "console.log('once'); const end = Date.now() + 80; while (Date.now() < end); return 'done'";
    expect(await run(code)).toEqual({ output: "done", logs: ["once"] });
  });
});

test.each([
  ["const a = 1;\nconst b = ;", "CODE_ERROR", /^SyntaxError.*\(line 2\)$/],
  ["if (true) {\n1", "CODE_ERROR", /^SyntaxError.*\(line 2\)$/],
  ["await 0;\n\nthrow new Error('no')", "CODE_ERROR", /^Error: no \(line 3\)$/],
  ["\nreturn inputs.a.b", "CODE_ERROR", /^TypeError.*\(line 2\)$/],
  ["\nJSON.parse('{')", "CODE_ERROR", /^SyntaxError.*\(line 2\)$/],
  ["throw { status: 4 }", "CODE_ERROR", /"status":4/],
  ["await new Promise(() => {})", "CODE_ERROR", /nothing will ever settle/],
  ["const f = () => f() + 1; f()", "CODE_ERROR", /stack overflow \(line 1\)/],
  ["JSON.parse('['.repeat(1e6))", "CODE_ERROR", /stack overflow/],
  ["eval('('.repeat(1e6))", "CODE_ERROR", /stack overflow/],
  ["const a = {}; a.a = a; return a", "CODE_ERROR", /cannot be JSON: circular/],
  ["return { total: 0 / 0 }", "CODE_ERROR", /"total" is NaN/],
  ["return [1 / 0]", "CODE_ERROR", /is Infinity/],
  ["return 1n", "CODE_ERROR", /it is a BigInt/],
  ["return { seen: new Set([1]) }", "CODE_ERROR", /"seen" is a value of type Set/],
  ["return [Promise.resolve()]", "CODE_ERROR", /type Promise/],
  ["return { at: new Date('x') }", "CODE_ERROR", /invalid Date/],
  ["return 'é'.repeat(2 ** 21)", "LIMIT_EXCEEDED", /larger than 4 MiB/],
  ["let a = []; for (let i = 0; i < 100; i++) a = [a]; return a", "LIMIT_EXCEEDED", /100 levels/],
  ["let a = []; for (let i = 0; i < 1e5; i++) a = [a]; return a", "LIMIT_EXCEEDED", /100 levels/],
  ["const a = []; for (;;) a.push({ a: [a.length] })", "LIMIT_EXCEEDED", /64 MiB/],
  ["const a = []; for (;;) try { a.push(new Uint8Array(1e6)) } catch {}", "LIMIT_EXCEEDED", /64 MiB/],
  ["new ArrayBuffer(2 ** 31 - 1)", "LIMIT_EXCEEDED", /64 MiB/],
])("%s fails, and the next job runs", async (code, failure, message) => {
  expect(await failureOf(run(code))).toMatchObject({ code: failure, message: expect.stringMatching(message) });
  expect(await outputOf("return 1")).toBe(1);
});

test("console is captured, capped, and kept on failure", async () => {
  const { details } = await failureOf(run("console.log('a', { b: 1n }, null); console.warn(new Set([1])); throw 1"));
  expect(details.logs).toEqual(['a {"b":"1"} null', "[warn] [1]"]);
  const { logs } = await run("for (let i = 0; i < 500; i++) console.log('x'.repeat(5000))");
  expect(logs).toHaveLength(LIMITS.codeLogLines + 1);
  expect(logs[0]).toHaveLength(LIMITS.codeLogLineLength + 1);
});

describe("isolation", () => {
  test("there are no host objects", async () => {
    const code = "return inputs.constructor.constructor('return [typeof process, typeof require, typeof fetch]')()";
    expect(await outputOf(code)).toEqual(["undefined", "undefined", "undefined"]);
    expect((await failureOf(run("await import('node:fs')"))).code).toBe("CODE_ERROR");
  });

  test("nothing survives into the next job, even in the same batch", async () => {
    const litter = `globalThis.left = Object.prototype.polluted = 1; delete globalThis.console; Math.random = JSON.parse = null;
      (async () => { for (;;) globalThis.late = await 1; })();`;
    const look = "await 0; console.log(Math.random()); return [typeof left, typeof late, typeof {}.polluted]";
    const results = await Promise.all([look, litter, look, litter, look].map((code) => run(code)));
    const looks = results.filter(({ output }) => output);
    expect(looks.flatMap(({ output }) => output)).toEqual(Array(9).fill("undefined"));
    expect(new Set(looks.map(({ logs }) => logs[0])).size).toBe(3);
  });
});

test.each([
  "for (;;);",
  "for (;;) await 0;",
  "for (;;) await (async () => { for (;;); })().catch(() => {});",
  "/(a+)+$/.test('a'.repeat(60) + '!')",
  "Array.prototype.indexOf.call({ length: 2 ** 53 }, 1)",
])("%s holds nobody else up, and stops on its signal", async (code) => {
  const stop = new AbortController();
  const endless = Array.from({ length: 12 }, () =>
    failureOf(run(code, {}, { signal: AbortSignal.any([stop.signal]) })),
  );
  expect(await outputOf("return 'quick'")).toBe("quick");
  const longer = "const end = Date.now() + 50; while (Date.now() < end); return 'longer'";
  expect(await outputOf(longer, {}, { workspaceId: "other" })).toBe("longer");
  const reason = new Error("timed out");
  stop.abort(reason);
  for (const error of await Promise.all(endless)) expect(error).toBe(reason);
  // The workspace's share of threads is free again.
  expect(await outputOf(longer)).toBe("longer");
});
