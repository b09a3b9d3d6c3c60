import fc from "fast-check";
import { describe, expect, test } from "vitest";
import builder from "xmlbuilder";
import { Refusal } from "@/lib/errors";
import { readReport } from "@/lib/insights/importers/read";

const read = (text, encoding = "utf8") =>
  readReport(Buffer.isBuffer(text) ? text : Buffer.from(text, encoding), "sample");
const suite = (inner, attributes = "") => `<testsuite name="cart" ${attributes}>${inner}</testsuite>`;
const only = async (inner, attributes) => (await read(suite(inner, attributes))).tests[0];
const ctrf = (tests, more = {}) => JSON.stringify({ results: { tool: { name: "sample" }, tests, ...more } });

describe("JUnit", () => {
  test.each([
    ["", "", "passed", false],
    ["", "<skipped/>", "skipped", false],
    ["", "<skipped/><failure/>", "failed", false],
    ["", "<error/><failure/>", "errored", false],
    ["", "<flakyFailure/><flakyError/>", "passed", true],
    ["", "<failure/><rerunFailure/><rerunError/>", "failed", false],
    ["", "<failure/><flakyFailure/>", "failed", false],
    ["", "<system-out>&lt;failure/></system-out>", "passed", false],
    ['status="disabled"', "", "skipped", false],
    ['status="run" result="skipped"', "", "skipped", false],
    ['status="failed"', "", "failed", false],
    ['status="notrun"', "<error/>", "errored", false],
  ])("a case with %j and %j is %s", async (attributes, inner, outcome, flaky) => {
    expect(await only(`<testcase name="a" ${attributes}>${inner}</testcase>`)).toMatchObject({ outcome, flaky });
  });

  test("nested suites give the path, the time, the browser and the owner", async () => {
    const { tests } = await read(`<testsuites name="run 17" tests="99" timestamp="2026-03-01T10:00:00">
      <testsuite name="shop" hostname="firefox"><properties><property name="owner" value="Payments"/></properties>
        <testsuite name="cart" timestamp="2026-03-01T12:00:00+05:30"><testcase classname="Cart" name="a"/></testsuite>
        <testcase name="b" value_param="2"/>
      </testsuite>
      <testsuite name="db" hostname="runner-7"><error message="No database"/></testsuite>
      <error message="The runner crashed"/></testsuites>`);
    expect(tests).toMatchObject([
      { suite: "shop › cart", className: "Cart", browser: "firefox", ranAt: Date.parse("2026-03-01T06:30Z") },
      { suite: "shop", name: "b", parameters: "2", owner: "Payments", ranAt: Date.parse("2026-03-01T10:00Z") },
      { suite: "db", name: "(suite set-up)", browser: "", outcome: "errored", message: "No database" },
      { suite: "", name: "(suite set-up)", outcome: "errored", message: "The runner crashed" },
    ]);
  });

  test.each([
    ["1.5", 1500],
    ["1,5", 1500],
    ["1,234.5", 1_234_500],
    ["1.234,5", 1_234_500],
    ["4e-03", 4],
    ["", undefined],
    ["-1", undefined],
  ])("time=%j is %j ms", async (time, durationMs) => {
    expect((await only(`<testcase name="a" time="${time}"/>`)).durationMs).toBe(durationMs);
  });

  test.each(["\x1b", "&#27;", "&#x1B;", "#x1B", "&amp;#27;"])(
    "colour codes spelled with %j are dropped",
    async (escape) => {
      const failure = `<failure message="${escape}[31mwrong${escape}[0m" type="Check">\x07wrong\r\n at a[1]</failure>`;
      expect(await only(`<testcase name="a">${failure}<system-out>log</system-out></testcase>`)).toMatchObject({
        cause: "Check",
        message: "wrong\n at a[1]",
      });
    },
  );

  const named = (encoding, name = "café €") =>
    `<?xml version="1.0" encoding="${encoding}"?>${suite(`<testcase name="${name}"/>`)}`;
  test.each([
    ["a byte-order mark", Buffer.from(`\ufeff${named("UTF-8")}`)],
    ["UTF-16", Buffer.from(`\ufeff${named("UTF-16")}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\ufeff${named("UTF-16")}`, "utf16le").swap16()],
    ["windows-1252", Buffer.from(named("windows-1252", "café \x80"), "latin1")],
    ["a blank first line and decomposed accents", Buffer.from(`\n${named("UTF-8").normalize("NFD")}`)],
  ])("%s reads the same", async (_form, bytes) => {
    expect((await read(bytes)).tests[0].name).toBe("café €");
  });

  test("counts what was written, and refuses every shorter piece of it", async () => {
    const element = fc.constantFrom(undefined, "failure", "error", "skipped");
    const cases = fc.array(fc.record({ element, text: fc.string({ unit: "grapheme" }) }), { maxLength: 20 });
    const outcomes = { undefined: "passed", failure: "failed", error: "errored", skipped: "skipped" };
    const property = fc.asyncProperty(cases, fc.nat(), async (written, cut) => {
      const root = builder.create("testsuite");
      for (const { element, text } of written) {
        const testCase = root.ele("testcase", { name: `n${text}` });
        if (element) testCase.ele(element, { message: text }, text);
      }
      const bytes = Buffer.from(root.end());
      const { tests } = await read(bytes);
      expect(tests.map(({ outcome }) => outcome)).toEqual(written.map(({ element }) => outcomes[element]));
      await expect(read(bytes.subarray(0, cut % bytes.length))).rejects.toBeInstanceOf(Refusal);
    });
    await fc.assert(property, { seed: 6, numRuns: 100 });
  });
});

test("a very long name stays short, and still tells its test from another", async () => {
  const tests = ["a", "b"].map((last) => ({ name: "x".repeat(100_000) + last, status: "passed" }));
  const [first, second] = (await read(ctrf(tests))).tests.map(({ name }) => name);
  expect([first.length < 1100, first === second]).toEqual([true, false]);
});

test("CTRF gives outcomes, retries, identity and where it ran", async () => {
  const report = await read(
    ctrf(
      [
        { name: "a", status: "passed", duration: "5", suite: ["shop", "cart"], parameters: { b: 2, a: 1 } },
        { name: "b", status: "passed", retries: 1, retryAttempts: [{ status: "failed", message: "Timed out" }] },
        { name: "c", status: "failed", retries: 2, flaky: true, message: "\x1b[31mNo\x1b[0m", trace: "at c" },
        { name: "d", status: "pending", filePath: "C:\\build 7\\d.spec.ts", browser: "webkit", duration: null },
        { name: "e", status: "other", labels: { owners: ["Payments"] } },
      ],
      { summary: { tests: 1, start: 1772359200000 }, environment: { commit: "abc", branchName: "next" } },
    ),
  );
  expect(report).toMatchObject({
    commit: "abc",
    branch: "next",
    tests: [
      {
        outcome: "passed",
        flaky: false,
        durationMs: 5,
        suite: "shop › cart",
        parameters: '{"a":1,"b":2}',
        ranAt: 1772359200000,
      },
      { outcome: "passed", flaky: true, message: "Timed out" },
      { outcome: "failed", flaky: false, message: "No\nat c" },
      { outcome: "skipped", suite: "d.spec.ts", browser: "webkit" },
      { outcome: "errored", owner: "Payments" },
    ],
  });
});

test("tests that differ only in a 64-bit ID among their parameters stay apart", async () => {
  const ids = ["1234567890123456788", "1234567890123456789"];
  const tests = ids.map((id) => `{"name": "a", "status": "passed", "parameters": {"id": ${id}}}`);
  const report = await read(`{"results": {"tests": [${tests}]}}`);
  expect(report.tests.map(({ parameters }) => parameters)).toEqual(ids.map((id) => `{"id":"${id}"}`));
});

test.each([
  ["", "The file is empty"],
  ["PK\x03\x04", "neither XML nor JSON"],
  ['<testsuite><testcase name="a">', "cut off inside <testcase>"],
  ["<testsuite></testcase>", "malformed at line 1"],
  ['<!DOCTYPE a [<!ENTITY e "x">]><testsuite name="&e;"/>', "undefined entity"],
  ["<html></html>", "not JUnit: it begins with <html>"],
  ['<testsuites tests="3"><testsuite/></testsuites>', "counts 3 tests but lists none"],
  [suite("<testcase/>"), "has no name"],
  ["<testsuite>".repeat(200), "deeper than the limit of 100"],
  [suite('<testcase name="a"/>'.repeat(200_001)), "more than the limit of 200,000"],
  [Buffer.from(suite('<testcase name="café"/>'), "latin1"), "not UTF-8 text"],
  ['{"results": {"tests": [{"name": "a', "cut off"],
  ['{"stats": {}}', "not CTRF"],
  [ctrf([], { summary: { tests: 2 } }), "counts 2 tests but lists none"],
  [ctrf([{ name: "a", status: "green" }]), "results.tests[0]: status"],
])("refusal %# names its cause", async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});
