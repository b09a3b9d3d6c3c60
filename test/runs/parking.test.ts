import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { asPeople } from "../support/as-person";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, code, post, save, saveAndRun } from "../support/workflows";

let greenroom, service;
beforeAll(async () => {
  service = await startService();
  greenroom = await startGreenroom({ allowHosts: [service.host] });
  vi.stubEnv("GREENROOM_ALLOW_HOSTS", service.host);
});
afterAll(async () => {
  await greenroom.stop();
  service.close();
});

async function billable(safeguards = {}) {
  const workspace = greenroom.workspace();
  await workspace.admin.rest("update_safeguards", { billableRuns: true, ...safeguards });
  return { ...workspace, builder: await workspace.connect("build") };
}
const real = { writeMode: "execute" };
const review = (params = {}) => ({ key: "human/review", params: { title: "Send it?", ...params } });
const read = (client, { executionId }) => client.rest("get_workflow_execution", { executionId });
const ended = (call, { executionId }) =>
  expect.poll(async () => (await call("get_workflow_execution", { executionId })).status).toMatch(/succeeded|failed/);

test("a review parks its run through a crash, holds no slot, and one person's answer resumes it once", async () => {
  const { builder, admin, people } = await billable({ maxConcurrentRuns: 1 });
  const asked = review({
    assignee: people.member.email.toUpperCase(),
    details: "{{ 2 }}",
    fields: [{ name: "amount", type: "number", required: true }],
  });
  const child = await save(
    builder,
    chain(
      code("return Math.random();"),
      asked,
      post(`${service.url}/after`, { draw: "{{ 2 }}", amount: "{{ 3.values.amount }}" }),
    ),
  );
  const run = await saveAndRun(
    builder,
    chain(post(`${service.url}/before`), { key: "flow/subflow", params: { workflowId: child, input: {} } }),
    real,
  );
  const waiting = { status: "waiting_approval", durationMs: null };
  expect(run).toMatchObject(waiting);
  expect((await admin.rest("list_workflow_executions", { workflowId: run.workflowId })).items).toMatchObject([waiting]);
  expect((await saveAndRun(builder, chain())).status).toBe("succeeded");
  await expect(admin.rest("list_reviews")).rejects.toMatchObject({
    code: "PERMISSION_DENIED",
    message: expect.stringContaining("for people"),
  });

  const shown = await asPeople(greenroom, async (as) => {
    await expect(as(people.viewer)("list_reviews")).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
    const member = as(people.member);
    const [{ reviewId, details }] = (await member("list_reviews")).items;
    await expect(member("answer_review", { reviewId, decision: "approved" })).rejects.toMatchObject({
      message: expect.stringContaining("amount: Required"),
    });
    const answers = await Promise.allSettled(
      [1, 2, 3].map(() => member("answer_review", { reviewId, decision: "approved", values: { amount: 12 } })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected", "rejected"]);
    await ended(member, run);
    return details;
  });
  expect(await read(builder, run)).toMatchObject({ status: "succeeded", credits: 2 });
  expect(service.sentTo("/before")).toHaveLength(1);
  expect(service.sentTo("/after").map(({ body }) => JSON.parse(body))).toEqual([{ draw: shown, amount: 12 }]);
});

test("a run that has waited meets the safeguards afresh, a rejection goes no further, and only the assignee is asked", async () => {
  const { builder, admin, people } = await billable();
  const start = (params) => saveAndRun(builder, chain(review(params), post(`${service.url}/never`)), real);
  const [paused, rejected] = [
    await start({ title: "Paused" }),
    await start({ title: "Rejected", assignee: people.owner.email }),
  ];
  expect((await start({ assignee: people.viewer.email })).failure).toMatchObject({ code: "INVALID_PARAMS" });
  await admin.rest("update_safeguards", { billableRuns: false });
  await asPeople(greenroom, async (as) => {
    expect((await as(people.member)("list_reviews")).items.map(({ title }) => title)).toEqual(["Paused"]);
    const owner = as(people.owner);
    for (const { reviewId, title } of (await owner("list_reviews")).items) {
      await owner("answer_review", { reviewId, decision: title === "Paused" ? "approved" : "rejected" });
    }
    for (const run of [paused, rejected]) await ended(owner, run);
  });
  expect(await read(builder, paused)).toMatchObject({ status: "failed", failure: { code: "MCP_PAUSED" } });
  expect(await read(builder, rejected)).toMatchObject({
    status: "succeeded",
    unreachedSteps: [3],
    output: { decision: "rejected" },
  });
  expect(service.sentTo("/never")).toEqual([]);
});

test.each([
  ["a call in flight", () => post(`${service.url}/hang`)],
  ["a wait", () => ({ key: "flow/wait", params: { seconds: 200 } })],
  ["endless code", () => ({ ...code("for (;;);"), timeoutSeconds: 200 })],
  ["a review", review],
])("cancelling ends %s, and starts no further step", async (name, step) => {
  const { builder, admin } = await billable();
  const marker = `/first/${encodeURIComponent(name)}`;
  const run = await saveAndRun(builder, chain(post(service.url + marker), step(), post(`${service.url}/never`)), {
    ...real,
    waitSeconds: 0,
  });
  await expect.poll(() => service.sentTo(marker).length).toBe(1);
  if (step === review) await expect.poll(async () => (await read(builder, run)).status).toBe("waiting_approval");
  const args = { workflowId: run.workflowId, executionId: run.executionId };
  expect(await builder.mcp("cancel_workflow_execution", args)).toMatchObject({
    status: "cancelled",
    alreadyEnded: false,
  });
  expect(await builder.mcp("cancel_workflow_execution", args)).toMatchObject({
    status: "cancelled",
    alreadyEnded: true,
  });
  expect((await read(builder, run)).unreachedSteps).toContain(4);
  expect([service.sentTo(marker).length, service.sentTo("/never").length]).toEqual([1, 0]);
  expect((await admin.rest("list_activity", { action: "runs.cancelled" })).items).toHaveLength(1);
});

test("a wait really waits in execute, is skipped in preview, and fails at once where a test cannot last that long", async () => {
  const { builder } = await billable();
  const wait = (seconds) => chain({ key: "flow/wait", params: { seconds } });
  expect((await saveAndRun(builder, wait(0.3), real)).durationMs).toBeGreaterThan(290);
  expect(await saveAndRun(builder, wait(3600))).toMatchObject({
    status: "succeeded",
    warnings: [{ code: "WAIT_SKIPPED" }],
  });
  expect((await saveAndRun(builder, wait(3600), real)).failure.code).toBe("LIMIT_EXCEEDED");
});

test("Stop all cancels what runs and what waits, and refuses even previews until an admin resumes", async () => {
  const { builder, admin } = await billable();
  const started = [
    await saveAndRun(builder, chain(review()), real),
    await saveAndRun(builder, chain(post(`${service.url}/hang`)), { ...real, waitSeconds: 0 }),
  ];
  expect(await admin.rest("stop_all_runs")).toEqual({ stopped: true, cancelledRuns: 2 });
  for (const run of started) await expect.poll(async () => (await read(builder, run)).status).toBe("cancelled");
  await expect(saveAndRun(builder, chain())).rejects.toMatchObject({ code: "MCP_PAUSED" });
  await admin.rest("resume_runs");
  expect((await saveAndRun(builder, chain())).status).toBe("succeeded");
});
