import { afterAll, beforeAll, expect, test } from "vitest";
import { startGreenroom } from "../support/greenroom";
import { largeForm } from "./large-form";
import { licence, owner, trader } from "./support";

let greenroom, admin, reader, teamId, formId;
const completed = [{ kind: "completed", value: true }];

beforeAll(async () => {
  greenroom = await startGreenroom();
  const workspace = greenroom.workspace();
  ({ admin, teamId } = workspace);
  reader = await workspace.connect("read");
  ({ formId } = await admin.rest("create_form", { definition: licence }));
});
afterAll(() => greenroom.stop());

test("a Read only connection runs a batch, which costs one API unit and logs nothing", async () => {
  const state = async () => [await admin.rest("get_usage"), await admin.rest("list_activity")];
  const [usage, activity] = await state();
  const scenarios = [
    { id: "passes" },
    { id: "fails", answers: { fullName: "" } },
    { id: "lacks a mock", mocks: { missing: "needsMock" } },
    { id: "observes", assertions: [], answers: trader.answers },
  ];
  const input = {
    org: teamId,
    formId,
    defaults: { ...owner, assertions: completed },
    scenarios,
    output: { detail: "trace", values: ["born"] },
  };
  const reply = await (await reader.post("/api/v1/tools/testJourney", JSON.stringify({ input }))).json();
  const { ssId, definitionFingerprint } = await reader.rest("get_form", { formId });
  expect(reply).toMatchObject({
    success: true,
    toolName: "testJourney",
    mutatesForm: false,
    form: null,
    validationErrors: [],
  });
  expect(reply.result.tested).toEqual({
    source: "saved",
    org: teamId,
    formId,
    ssId,
    versionNum: 1,
    definitionFingerprint,
  });
  expect(reply.result.summary).toEqual({ scenarios: 4, passed: 1, failed: 1, incomplete: 1, notAsserted: 1 });
  expect(reply.result.scenarios[0]).toMatchObject({
    values: { born: "1990-02-01" },
    trace: expect.arrayContaining([{ type: "skipped", pageId: "large" }]),
  });

  await expect(
    reader.rest("testJourney", { formId, scenarios: [{ id: "typo", answers: { fulName: "" } }] }),
  ).rejects.toMatchObject({ hint: expect.stringContaining('"fullName"') });
  const [usageAfter, activityAfter] = await state();
  expect([usageAfter.apiUnits - usage.apiUnits, usageAfter.stepCredits]).toEqual([1, 0]);
  expect(activityAfter.items.filter(({ outcome }) => outcome === "ok")).toEqual(activity.items);
});

test("describe gives shapes, repeats, fixtures, PDF mappings and examples that pass", async () => {
  const overview = await reader.mcp("testJourney", { formId, mode: "describe" });
  expect([overview.pages.map(({ id }) => id), overview.fields]).toEqual([licence.pages.map(({ id }) => id), []]);
  expect((await reader.mcp("testJourney", { formId, scenarios: overview.examples })).summary).toMatchObject({
    scenarios: 2,
    passed: 2,
  });
  const { fields, actions } = await reader.mcp("testJourney", {
    formId,
    mode: "describe",
    pageIds: ["chip"],
    fieldIds: ["born", "number"],
    actionIds: ["pdf"],
  });
  expect(fields).toMatchObject([
    { id: "chipNumber", repeatId: "dogs" },
    { id: "born", answerShape: "{year, month, day}, or ISO text" },
    { id: "number", example: expect.stringMatching(/^[A-Z]{2}\d{6}$/) },
  ]);
  expect(actions).toMatchObject([
    { fixtureKinds: ["outcome", "error"], pdfMappings: { Holder: "{{ upper(@.fullName) }}" } },
  ]);
});

test.each([
  [{ mode: "describe", scenarios: [{ id: "a" }] }, "INVALID_INPUT", "scenarios: Does not apply"],
  [{ pageIds: ["you"], scenarios: [{ id: "a" }] }, "INVALID_INPUT", "pageIds: Does not apply"],
  [{}, "INVALID_INPUT", "scenarios: Required"],
  [{ scenarios: [{ id: "a" }, { id: "a" }] }, "INVALID_INPUT", "used twice"],
  [{ scenarios: Array.from({ length: 21 }, (_, n) => ({ id: `s${n}` })) }, "LIMIT_EXCEEDED", "limit of 20"],
  [{ scenarios: [{ id: "a" }], limits: { maxTransitions: 501 } }, "INVALID_INPUT", "500"],
  [{ scenarios: [{ id: "a" }], limits: { timeoutMs: 25_001 } }, "INVALID_INPUT", "25000"],
  [{ scenarios: [{ id: "a" }], org: "00000000-0000-0000-0000-000000000001" }, "NOT_FOUND", "no workspace"],
])("refusal %#", (args, code, words) =>
  expect(reader.rest("testJourney", { formId, ...args })).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  }),
);

test("an edit makes a revision, which is then the one tested; a stale or broken edit changes nothing", async () => {
  const { formId } = await admin.rest("create_form", { definition: licence });
  const test = () => reader.rest("testJourney", { formId, scenarios: [{ id: "a", ...owner }] });
  const before = await test();
  const definition = { ...licence, startPage: "dog" };
  const edit = (baseRevision, definition) => admin.rest("update_form", { formId, baseRevision, definition });
  expect(await edit(1, definition)).toMatchObject({ revision: 2, problemCount: 4 });
  expect((await edit(2, definition)).revision).toBe(2);
  await expect(edit(1, licence)).rejects.toMatchObject({ code: "REVISION_CONFLICT" });
  await expect(edit(2, { ...licence, startPage: "dgo" })).rejects.toMatchObject({
    hint: expect.stringContaining('"dog"'),
  });
  const after = await test();
  expect([after.tested.versionNum, after.scenarios[0].execution.route[0]]).toEqual([2, "dog"]);
  const { items } = await reader.rest("list_form_revisions", { formId });
  expect(items.map(({ ssId }) => ssId)).toEqual([after.tested.ssId, before.tested.ssId]);
  expect(after.tested.definitionFingerprint).not.toBe(before.tested.definitionFingerprint);
  expect((await reader.rest("get_form", { formId, revision: 1 })).definition).toEqual(
    JSON.parse(JSON.stringify(licence)),
  );
  await admin.rest("delete_form", { formId });
  await expect(test()).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("an imported form is explored a page of scenarios at a time", async () => {
  const pages = [
    {
      path: "/start",
      components: [{ type: "YesNoField", name: "go" }],
      next: [{ path: "/no" }, { path: "/summary", condition: "goes" }],
    },
    { path: "/no" },
    { path: "/summary", controller: "./pages/summary.js" },
  ];
  const { formId, unsupported } = await admin.mcp("import_form", {
    definition: { pages, conditions: [{ name: "goes", value: "go == true" }] },
  });
  const first = await reader.mcp("explore_form", { formId, limit: 1 });
  const second = await reader.mcp("explore_form", { formId, limit: 1, cursor: first.nextCursor });
  const { summary } = await reader.mcp("testJourney", { formId, scenarios: [...first.scenarios, ...second.scenarios] });
  expect([unsupported, second.nextCursor, summary.passed]).toEqual([[], null, 2]);
});

test("at the limits, MCP answers keep to their budget and lose no verdict, and a timeout passes nothing", async () => {
  const { definition, answers } = largeForm(200);
  const { formId } = await admin.rest("create_form", { definition });
  const scenarios = Array.from({ length: 20 }, (_, n) => ({ id: `s${n}` }));
  const batch = { formId, scenarios, defaults: { answers, assertions: completed }, output: { detail: "trace" } };
  const replies = [
    await reader.mcp("testJourney", batch),
    await reader.mcp("testJourney", { formId, mode: "describe" }),
    await reader.mcp("get_form", { formId }),
  ];
  for (const reply of replies) expect(JSON.stringify(reply).length).toBeLessThanOrEqual(64 * 1024);
  expect(replies[0].summary.passed).toBe(20);
  expect(replies[0].scenarios[19]).toMatchObject({ verdict: "passed", truncated: ["actions", "trace"] });
  expect([replies[1].pages.length, replies[1].truncated]).toEqual([200, ["examples"]]);
  const late = await reader.rest("testJourney", { ...batch, limits: { timeoutMs: 1 } });
  expect(late.scenarios.at(-1)).toMatchObject({ verdict: "incomplete", execution: { status: "limitReached" } });
});
