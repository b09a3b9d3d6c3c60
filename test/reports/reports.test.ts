import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { pagesOf } from "@/lib/links";
import { toJunit } from "@/lib/reports/junit";
import { launchBrowser, noBrowser } from "../support/browser";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { webClient } from "../support/web";
import { chain, save, set } from "../support/workflows";
import { elementsOf } from "../support/xml";

const MARKUP = '=1+1 <img src=x> &amp; "q"';

let greenroom, workspace, workflowId;
const report = async (format, client = workspace.admin, id = workflowId) =>
  (await client.rest("get_test_report", { workflowId: id, format })).content;

beforeAll(async () => {
  greenroom = await startGreenroom();
  workspace = greenroom.workspace();
  const { admin } = workspace;
  workflowId = await save(admin, { ...chain(set({ echo: "{{ 1.body.text }}" })), name: `Sample ${MARKUP}` });
  const add = (name, text, echo) =>
    admin.rest("create_test_case", { workflowId, name, input: { text }, expectedOutput: { echo } });
  await add("Passes", "a", "a");
  await add(MARKUP, "</td><script>\uffff", "b");
  const edited = await add("Edited since", "a", "a");
  await admin.rest("run_test_cases", { workflowId, ...freshKey() });
  await admin.rest("update_test_case", { caseId: edited.id, input: { text: "c" } });
  await add("Never run", "a", "a");
});
afterAll(() => greenroom.stop());

test("JUnit counts only a current pass as a pass", async () => {
  const elements = elementsOf(await report("junit"));
  expect(elements[0]).toMatchObject({ tag: "testsuites", tests: "4", failures: "1", errors: "0", skipped: "2" });
  expect(elements.slice(5)).toMatchObject([
    { tag: "testcase", name: "Passes" },
    { tag: "testcase", name: MARKUP },
    { tag: "failure", type: "OUTPUT_MISMATCH", text: 'output.echo: expected "b", got "</td><script>\ufffd"' },
    { tag: "testcase", name: "Edited since" },
    { tag: "skipped", message: "The case has changed since this passed." },
    { tag: "testcase", name: "Never run" },
    { tag: "skipped", message: "Not run" },
  ]);
});

test("any text gives well-formed JUnit, and comes back as it was but for what XML forbids", () => {
  const pieces = fc.constantFrom(..."<>&\"'\0\x1b\t\r\n\uffffaé😀", "\ud800", "&lt;", "]]>", "#text", "@a");
  const property = fc.property(fc.string({ unit: pieces, minLength: 1 }), (text) => {
    const testCase = { caseId: 1, name: text, status: "errored", message: text, mismatches: [], mismatchCount: 0 };
    const [, suite, , , , named, error] = elementsOf(
      toJunit([{ workflowId: "w", name: text, revision: 1, cases: [testCase] }]),
    );
    const legal = [...text]
      .map((char) => (["\0", "\x1b", "\uffff", "\ud800"].includes(char) ? "\ufffd" : char))
      .join("");
    expect([suite.name, named.name, error.message]).toEqual([legal, legal, legal]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("in CSV, text stays text", async () => {
  const rows = parse(await report("csv"), { columns: true, bom: true });
  expect(rows.map((row) => [row.case, row.status])).toEqual([
    ["Passes", "passed"],
    [`'${MARKUP}`, "failed"],
    ["Edited since", "outdated"],
    ["Never run", "not_run"],
  ]);
});

test.skipIf(noBrowser)("the HTML shows users' text as text", async () => {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.setContent(await report("html"));
    expect(await page.locator("script, img, link, a").count()).toBe(0);
    expect(await page.locator("h2").allTextContents()).toEqual([MARKUP, "Edited since", "Never run", "Passes"]);
    expect(await page.locator("td").allTextContents()).toEqual(["output.echo", '"b"', '"</td><script>\uffff"']);
    expect(await page.locator("header p").textContent()).toBe("1 of 4 passed on revision 1.");
  } finally {
    await browser.close();
  }
});

test("over MCP a large report comes in pieces within the budget", async () => {
  const { admin, connect } = workspace;
  const large = await save(admin, chain(set({ list: "{{ 1.body.list }}" })));
  const list = (char) => Array.from({ length: 25 }, () => char.repeat(400));
  for (const name of ["A", "B", "C"])
    await admin.rest("create_test_case", {
      workflowId: large,
      name,
      input: { list: list("é") },
      expectedOutput: { list: list("😀") },
    });
  await admin.rest("run_test_cases", { workflowId: large, ...freshKey() });
  const [client, pieces] = [await connect("read"), []];
  for (let offset = 0; offset !== null; offset = pieces.at(-1).nextOffset)
    pieces.push(await client.mcp("get_test_report", { workflowId: large, format: "html", offset }));
  expect(pieces.length).toBeGreaterThan(1);
  for (const piece of pieces) expect(Buffer.byteLength(JSON.stringify(piece))).toBeLessThanOrEqual(65_536);
  expect(pieces.map(({ content }) => content).join("")).toBe(await report("html", admin, large));
});

test("the Data Store level none hides what a run read", async () => {
  const { admin, connect } = workspace;
  await admin.rest("create_data_store", { name: "People" });
  await admin.rest("put_data_store_row", { store: "People", key: "a", value: "stored-sample-value" });
  const reader = await save(admin, chain({ key: "store/get", params: { store: "People", key: "a" } }));
  await admin.rest("create_test_case", { workflowId: reader, name: "Reads", expectedOutput: { value: 1 } });
  await admin.rest("run_test_cases", { workflowId: reader, ...freshKey() });
  const blind = await connect("read", { dataStoreData: "none" });
  for (const format of ["html", "junit", "csv"]) {
    expect(await report(format, admin, reader)).toContain("stored-sample-value");
    expect(await report(format, blind, reader)).not.toContain("stored-sample-value");
  }
});

test("the download serves a token or a signed-in person of the workspace, and nobody else", async () => {
  const path = pagesOf(workspace.teamId).workflowReport(workflowId, "junit");
  const get = (token) => fetch(greenroom.url + path, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  const response = await get(workspace.admin.token);
  expect(response.headers.get("content-disposition")).toMatch(/^attachment; filename="sample-[a-z\d-]+-tests\.xml"$/);
  expect(await response.text()).toBe(await report("junit"));
  expect([(await get()).status, (await get(greenroom.workspace().admin.token)).status]).toEqual([401, 404]);

  const web = await webClient(greenroom.url);
  await web.signIn(workspace.people.viewer);
  expect(await (await web.get(path)).text()).toBe(await report("junit"));
});
