import { sql } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { systemDb } from "@/db/client";
import { asPeople } from "../support/as-person";
import { freshKey } from "../support/client";
import { chain, post, save, saveAndRun, set } from "../support/workflows";
import { addCase, review, runCases, useGreenroom } from "./support";

const world = useGreenroom();
const execute = { writeMode: "execute" };

async function withCases(client, definition, count, spec) {
  const workflowId = await save(client, definition);
  for (let n = 0; n < count; n++) await addCase(client, workflowId, { input: { n }, ...spec });
  return { workflowId };
}

/** Three cases that execute, of which the first is in the middle of its call. */
async function hanging(client, name) {
  const workflow = await withCases(client, chain(post(`${world.service.url}/hang/${name}`)), 3, execute);
  const { executionId } = await runCases(client, { ...workflow, waitSeconds: 0 });
  const sent = () => world.service.sentTo(`/hang/${name}`).length;
  await expect.poll(sent).toBe(1);
  return { ...workflow, batch: { executionId }, sent };
}
const outcomes = ({ results }) => results.map(({ outcome }) => outcome);
const ended = (client, batch) => client.mcp("get_test_batch", { ...batch, waitSeconds: 40 });

test("each case is an audited run, apart from the one-off chart, and a repeated key runs none again", async () => {
  const { builder, admin } = await world.team({ maxConcurrentRuns: 3 });
  const workflow = await withCases(builder, chain(set({ n: "{{ 1.body.n }}" })), 12);
  const key = freshKey();
  const [first, second] = await Promise.all([1, 2].map(() => builder.rest("run_test_cases", { ...workflow, ...key })));
  expect(first).toMatchObject({ status: "completed", allPassed: true, counts: { total: 12, passed: 12 } });
  expect(second).toEqual(first);
  await expect(runCases(builder, { caseIds: [1], ...key })).rejects.toMatchObject({ code: "IDEMPOTENCY_CONFLICT" });
  const runIds = first.results.map(({ runId }) => runId).sort();
  expect((await admin.rest("list_workflow_executions", workflow)).items.map((run) => run.executionId).sort()).toEqual(
    runIds,
  );
  expect(
    (await admin.rest("list_activity", { action: "runs.started", outcome: "ok" })).items
      .map(({ target }) => target.id)
      .sort(),
  ).toEqual(runIds);
  const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
  const { buckets } = await admin.rest("get_run_counts", { from: day(-1), to: day(1) });
  expect(buckets.map(({ succeeded }) => succeeded)).toEqual([0, 0, 0]);
});

test("an answer keeps to the response budget, and the rest can be fetched", async () => {
  const { connect, admin } = await world.team();
  const responseBytes = 16_384;
  const small = await connect("build", { responseBytes });
  const workflow = await withCases(admin, chain(set({ text: "x".repeat(5000) })), 30, {
    expectedOutput: { text: "y" },
  });
  const large = await addCase(admin, workflow.workflowId, { input: { text: "z".repeat(40_000) } });
  const pages = [await runCases(small, workflow)];
  const { executionId, counts, passedOmitted } = pages[0];
  expect({ counts, passedOmitted }).toMatchObject({ counts: { failed: 30, passed: 1 }, passedOmitted: true });
  for (let cursor; (cursor = pages.at(-1).nextCursor);)
    pages.push(await small.mcp("get_test_batch", { executionId, cursor, omitPassed: true }));
  expect(pages.flatMap(outcomes)).toEqual(Array(30).fill("failed"));
  const pieces = [await small.mcp("get_test_case", { caseId: large })];
  for (let offset; (offset = pieces.at(-1).specPiece.nextOffset);)
    pieces.push(await small.mcp("get_test_case", { caseId: large, offset }));
  expect(JSON.parse(pieces.map(({ specPiece }) => specPiece.text).join("")).input.text).toHaveLength(40_000);
  for (const answer of [...pages, ...pieces, await small.mcp("get_test_cases")])
    expect(Buffer.byteLength(JSON.stringify(answer))).toBeLessThanOrEqual(responseBytes);
});

test("cases that execute go one at a time, one that is edited meanwhile is skipped, and a batch can be cancelled", async () => {
  const { builder, admin } = await world.team();
  const { batch, sent, workflowId } = await hanging(builder, "cancel");
  expect(outcomes(await builder.mcp("get_test_batch", batch))).toEqual(["running", "queued", "queued"]);
  await builder.mcp("update_test_case", { caseId: 2, input: {} });
  world.service.release();
  await expect.poll(sent).toBe(2);
  const cancelled = await builder.mcp("cancel_test_batch", batch);
  expect([cancelled.status, ...outcomes(cancelled)]).toEqual(["cancelled", "passed", "skipped", "incomplete"]);
  await admin.rest("update_safeguards", { billableRuns: false });
  await expect(runCases(builder, { workflowId })).rejects.toMatchObject({
    code: "MCP_PAUSED",
    message: expect.stringContaining("case 1"),
  });
});

test.each([
  ["stop_all_runs", () => ({})],
  ["update_safeguards", () => ({ billableRuns: false })],
  ["revoke_connection", ({ connectionId }) => ({ connectionId })],
])("after %s a batch starts no further case", async (name, argsFor) => {
  const { builder, admin } = await world.team();
  const { batch, sent } = await hanging(builder, name);
  await admin.rest(name, argsFor(builder));
  world.service.release();
  const result = await ended(admin, batch);
  expect([result.status, outcomes(result).slice(1), sent()]).toEqual(["cancelled", ["skipped", "skipped"], 1]);
});

test("a batch waits for a free slot", async () => {
  const { builder } = await world.team({ maxConcurrentRuns: 1 });
  const workflow = await withCases(builder, chain(), 2);
  await saveAndRun(builder, chain(post(`${world.service.url}/hang/slot`)), { ...execute, waitSeconds: 0 });
  await expect.poll(() => world.service.sentTo("/hang/slot").length).toBe(1);
  const { executionId, counts } = await runCases(builder, { ...workflow, waitSeconds: 1 });
  expect(counts.queued).toBe(2);
  await expect(runCases(builder, workflow)).rejects.toMatchObject({ code: "MCP_CONCURRENCY_LIMIT" });
  world.service.release();
  expect((await ended(builder, { executionId })).allPassed).toBe(true);
});

test("a case that executes waits at its review, and is judged by the process that resumes it", async () => {
  vi.stubEnv("GREENROOM_ALLOW_HOSTS", world.service.host);
  const { builder, people } = await world.team();
  const definition = chain(post(`${world.service.url}/before`), review, set({ note: "{{ 3.values.note }}" }));
  const workflow = await withCases(builder, definition, 2, {
    ...execute,
    expectedOutput: { note: "Yes" },
    expectedWrites: [{ count: 1 }],
  });
  const parked = await runCases(builder, workflow);
  const batch = { executionId: parked.executionId };
  expect([parked.status, ...outcomes(parked)]).toEqual(["waiting_approval", "waiting_approval", "queued"]);
  const { reviewId } = parked.results[0];
  expect((await builder.mcp("get_test_cases", workflow)).items[0].activeRun).toMatchObject({
    reviewId,
    batchId: batch.executionId,
  });

  await asPeople(world.greenroom, async (as) => {
    const member = as(people.member);
    const answer = (reviewId, note) => member("answer_review", { reviewId, decision: "approved", values: { note } });
    await answer(reviewId, "Yes");
    await answer((await member("get_test_batch", { ...batch, waitSeconds: 30 })).results[1].reviewId, "No");
    expect(outcomes(await member("get_test_batch", { ...batch, waitSeconds: 30 }))).toEqual(["passed", "failed"]);
  });
  expect(world.service.sentTo("/before")).toHaveLength(2);
});

test("a batch outlives a crash with one result for each case, and results outlive their runs", async () => {
  const { builder, teamId, people } = await world.team();
  const { batch, sent, workflowId } = await hanging(builder, "crash");
  await world.greenroom.stop();
  const releasing = setInterval(world.service.release, 20);
  const rows = await asPeople(world.greenroom, async (as) => {
    const result = await as(people.member)("get_test_batch", { ...batch, waitSeconds: 40 });
    expect(result.results).toMatchObject([
      { outcome: "errored", cause: "OUTCOME_UNKNOWN" },
      { outcome: "passed" },
      { outcome: "passed" },
    ]);
    await systemDb().execute(sql`delete from runs where workspace_id = ${teamId}`);
    return systemDb().execute(
      sql`select * from results join tests on tests.id = test_id where tests.workspace_id = ${teamId} order by case_id`,
    );
  }).finally(() => clearInterval(releasing));
  expect(sent()).toBe(3);
  const row = { revision: 1, case_version: 1, work_in_progress: true };
  expect([...rows]).toMatchObject(
    [1, 2, 3].map((id) => ({ ...row, case_id: id, actor: expect.stringContaining(builder.connectionId) })),
  );
  expect((await builder.rest("get_test_cases", { workflowId })).items.map(({ status }) => status)).toEqual([
    "errored",
    "passed",
    "passed",
  ]);
});
