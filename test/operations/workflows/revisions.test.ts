import { describe, expect, test } from "vitest";
import { DOORS, startRig } from "../../support/testing-tools";
import { chain, code, save, set } from "../../support/workflows";

const rig = startRig();

/** A workflow with these definitions as its revisions, and calls that name it. */
async function history(door, [first, ...later], grant?) {
  const { admin, call } = await rig.open(door, "full", grant);
  const workflowId = await save(admin, first);
  const on = (name, args = {}) => call(name, { workflowId, ...args });
  for (const [index, definition] of later.entries())
    await on("update_workflow", { baseRevision: index + 1, definition });
  const logged = async (action) => (await admin.rest("list_activity", { action, outcome: "ok" })).items;
  return { on, logged };
}
const versions = (...values) => values.map((v) => chain(set({ v })));

describe.each(DOORS)("revisions over %s", (door) => {
  test("a comparison names each difference by step and path, and code by line", async () => {
    const { on } = await history(door, [
      chain(set({ rows: [{ id: 1 }], "a b": null, toString: 1 }), code("const tax = 0.2;\nreturn tax;")),
      { ...chain(set({ rows: [{ id: 2 }], zero: 0 }), code("const tax = 0.25;\nreturn tax;"), set({})), name: "New" },
    ]);
    const { items, ...head } = await on("compare_revisions");
    expect(head).toEqual({ from: 1, to: 2, steps: { added: 1, removed: 0, changed: 2 }, total: 8, nextCursor: null });
    expect(items.map((d) => [d.stepNumber, d.change, d.path, d.lines ?? d.before, d.after])).toEqual([
      [null, "changed", "name", "Sample workflow", "New"],
      [2, "changed", "params.fields.rows[0].id", 1, 2],
      [2, "removed", 'params.fields["a b"]', null, undefined],
      [2, "removed", "params.fields.toString", 1, undefined],
      [2, "added", "params.fields.zero", undefined, 0],
      [
        3,
        "changed",
        "params.code",
        ["@@ -1,2 +1,2 @@", "-const tax = 0.2;", "+const tax = 0.25;", " return tax;"],
        undefined,
      ],
      [3, "changed", "next", [], [4]],
      [4, "added", "", undefined, expect.objectContaining({ key: "data/set" })],
    ]);
    expect((await on("compare_revisions", { from: 2, to: 1 })).steps).toEqual({ added: 0, removed: 1, changed: 2 });
    expect((await on("compare_revisions", { to: 1 })).items).toEqual([]);
    await expect(on("compare_revisions", { from: 3 })).rejects.toMatchObject({ code: "NOT_FOUND" });
  });

  test("restoring makes a new draft, never over an unseen edit, and leaves Live alone", async () => {
    const { on, logged } = await history(door, versions(1, 2));
    await on("publish_workflow");
    const restore = (baseRevision) => on("restore_revision", { revision: 1, baseRevision });
    await expect(restore(1)).rejects.toMatchObject({ code: "REVISION_CONFLICT" });
    expect(await restore(2)).toMatchObject({ revision: 3, changed: true });
    expect(await restore(3)).toMatchObject({ revision: 3, changed: false });
    expect(await on("get_workflow")).toMatchObject({ revision: 3, liveRevision: 2, definition: versions(1)[0] });
    expect(await logged("workflows.restored")).toMatchObject([
      { summary: "restored revision 1 of “Sample workflow” as revision 3" },
    ]);
  });

  test("the history has labels, clients and each period of being Live", async () => {
    const { on, logged } = await history(door, versions(1, 2, 3));
    await on("label_revision", { revision: 1, label: "Wrong" });
    await on("label_revision", { revision: 1, label: null });
    await on("label_revision", { revision: 2, label: "Known good" });
    await expect(on("label_revision", { revision: 4, label: "x" })).rejects.toMatchObject({ code: "NOT_FOUND" });
    expect(await logged("workflows.labelled")).toHaveLength(3);

    const targets = [];
    for (const revision of [1, 2, 3, 3, 2]) {
      await on("publish_workflow", { revision });
      targets.push((await on("list_revisions")).rollbackTo);
    }
    expect(targets).toEqual([null, 1, 2, 2, 1]);
    const [third, second, first] = (await on("list_revisions")).items;
    expect(first.label).toBeNull();
    expect(second).toMatchObject({ label: "Known good", live: true, savedBy: { connectionName: expect.any(String) } });
    expect(second.livePeriods).toMatchObject([{ until: null }, { until: expect.any(String) }]);
    expect(third.livePeriods).toEqual([{ from: second.livePeriods[1].until, until: second.livePeriods[0].from }]);
    await on("unpublish_workflow");
    expect((await on("list_revisions")).items[1].livePeriods[0].until).toEqual(expect.any(String));
  });
});

test("a new order of steps is a difference", async () => {
  const [definition] = versions(1);
  const { on } = await history("rest", [definition, { ...definition, steps: definition.steps.toReversed() }]);
  expect((await on("compare_revisions")).items).toMatchObject([{ path: "steps", before: [1, 2], after: [2, 1] }]);
});

test("a new order of the fields that a step sends is a difference, and one of its params is none", async () => {
  const sending = (fields) => chain(set(fields), { key: "http/respond", params: { status: 200, body: "a" } });
  const next = sending({ added: 0, rows: [[{ y: 2, x: 1 }]], a: 1 });
  next.steps[2].params = { body: "a", status: 200 };
  const { on } = await history("mcp", [sending({ a: 1, rows: [[{ x: 1, y: 2 }]] }), next]);
  expect((await on("compare_revisions")).items).toMatchObject([
    { stepNumber: 2, path: "params.fields", reordered: true, before: ["a", "rows"], after: ["rows", "a"] },
    { change: "changed", path: "params.fields.rows" },
    { change: "added", path: "params.fields.added" },
  ]);
});

test("a large comparison comes in pages within the response budget, and loses no difference", async () => {
  const responseBytes = 8192;
  const lines = (word, length) => Array.from({ length }, (_, index) => `${word.repeat(20)} ${index}`).join("\n");
  const fields = (word) => ({
    diffed: lines(word, 150),
    rewritten: lines(word, 5000),
    ...Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`field${index}`, word.repeat(100)])),
  });
  const { on } = await history("mcp", [chain(set(fields("é"))), chain(set(fields("ü")))], { responseBytes });
  const items = [];
  let cursor;
  do {
    const page = await on("compare_revisions", { cursor });
    expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThanOrEqual(responseBytes);
    items.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  expect(items.map(({ path }) => path)).toEqual(Object.keys(fields("")).map((name) => `params.fields.${name}`));
  expect(items.filter(({ truncated }) => truncated)).toMatchObject([{ lines: expect.any(Array) }, {}]);
});
