import { afterAll, beforeAll, expect, test } from "vitest";
import { addDays, today } from "@/lib/days";
import { startGreenroom } from "../support/greenroom";
import { chain, code, save, saveAndRun, set } from "../support/workflows";

let greenroom;
beforeAll(async () => {
  greenroom = await startGreenroom();
});
afterAll(() => greenroom.stop());

test("a workflow reads back as it was written, and saving it back changes nothing", async () => {
  const { admin } = greenroom.workspace();
  const fields = '{"z":1,"a":"\\u0000\\ud800","__proto__":{"m":null}}';
  const workflowId = await save(admin, chain(set(JSON.parse(fields))));
  const { definition, revision } = await admin.rest("get_workflow", { workflowId });
  expect(JSON.stringify(definition.steps[1].params.fields)).toBe(fields);
  expect(await admin.rest("update_workflow", { workflowId, baseRevision: revision, definition })).toMatchObject({
    revision: 1,
    changed: false,
  });
  expect((await admin.rest("list_activity", { action: "workflows.updated" })).items).toEqual([]);

  const reordered = chain(set(Object.fromEntries(Object.entries(JSON.parse(fields)).reverse())));
  expect((await admin.rest("update_workflow", { workflowId, baseRevision: 1, definition: reordered })).revision).toBe(
    2,
  );
});

test("of racing edits from one revision, one is saved and the rest are told", async () => {
  const { admin } = greenroom.workspace();
  const workflowId = await save(admin, chain());
  const edits = await Promise.allSettled(
    [1, 2, 3, 4, 5].map((n) =>
      admin.rest("update_workflow", { workflowId, baseRevision: 1, definition: chain(set({ n })) }),
    ),
  );
  expect(edits.map(({ value, reason }) => value?.revision ?? reason.code).sort()).toEqual([
    2,
    ...Array(4).fill("REVISION_CONFLICT"),
  ]);
  expect((await admin.rest("get_workflow", { workflowId, revision: 1 })).definition).toEqual(chain());
});

test("lists page through everything once", async () => {
  const { admin } = greenroom.workspace();
  const made = [];
  for (let count = 0; count < 7; count++) made.unshift(await save(admin, chain()));
  const seen = [];
  for (let cursor; cursor !== null;) {
    const page = await admin.rest("list_workflows", { limit: 3, cursor });
    seen.push(...page.items.map(({ workflowId }) => workflowId));
    cursor = page.nextCursor;
  }
  expect(seen).toEqual(made);
});

test("the daily counts agree with the runs, in any zone", async () => {
  const { admin } = greenroom.workspace();
  await Promise.all(
    [chain(), chain(), chain(), chain(code("throw new Error('no');"))].map((definition) =>
      saveAndRun(admin, definition),
    ),
  );
  const { items } = await admin.rest("list_workflow_executions");
  for (const timeZone of ["UTC", "Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
    const { buckets } = await admin.rest("get_run_counts", {
      from: addDays(today(timeZone), -2),
      to: addDays(today(timeZone), 1),
      timeZone,
    });
    const count = (date, wanted) =>
      items.filter(
        ({ status, startedAt }) =>
          status === wanted && new Date(startedAt).toLocaleDateString("sv", { timeZone }) === date,
      ).length;
    expect(buckets).toEqual(
      buckets.map(({ date }) => ({
        date,
        succeeded: count(date, "succeeded"),
        failed: count(date, "failed"),
        timeout: 0,
        cancelled: 0,
      })),
    );
    expect([buckets.length, buckets.reduce((sum, day) => sum + day.succeeded + day.failed, 0)]).toEqual([4, 4]);
  }
});
