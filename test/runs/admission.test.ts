import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, post, save, saveAndRun, set } from "../support/workflows";

let greenroom, service, unlisted;
beforeAll(async () => {
  [service, unlisted] = [await startService(), await startService()];
  greenroom = await startGreenroom({ allowHosts: [service.host] });
});
afterAll(async () => {
  await greenroom.stop();
  for (const server of [service, unlisted]) server.close();
});

async function billable(safeguards = {}) {
  const workspace = greenroom.workspace();
  await workspace.admin.rest("update_safeguards", { billableRuns: true, ...safeguards });
  return { ...workspace, builder: await workspace.connect("build") };
}
const real = { writeMode: "execute" };
const statusOf = (client, { executionId }) =>
  client.rest("get_workflow_execution", { executionId }).then(({ status }) => status);

describe("idempotency", () => {
  test("racing calls with one key make one run and one write", async () => {
    const { builder } = await billable();
    const args = { workflowId: await save(builder, chain(post(`${service.url}/race`))), ...freshKey() };
    const answers = await Promise.all(
      Array.from({ length: 12 }, (_, index) => builder[index % 2 ? "rest" : "mcp"]("run_workflow_test", args)),
    );
    expect(new Set(answers.map(({ executionId, status }) => `${executionId} ${status}`))).toEqual(
      new Set([`${answers[0].executionId} succeeded`]),
    );
    expect(service.sentTo("/race")).toHaveLength(1);
  });

  test("key order and waitSeconds may differ, and other input conflicts", async () => {
    const { builder } = await billable();
    const args = { workflowId: await save(builder, chain()), mockTriggerData: { a: 1, b: 2 }, ...freshKey() };
    const { executionId } = await builder.rest("run_workflow_test", args);
    const again = { ...args, mockTriggerData: { b: 2, a: 1 }, waitSeconds: 5, writeMode: "execute" };
    expect(await builder.rest("run_workflow_test", again)).toMatchObject({ executionId });
    for (const other of [
      { mockTriggerData: { a: 1 } },
      { mockTriggerData: undefined },
      { mockTriggerData: undefined, replayFromExecutionId: executionId },
      { writeMode: "preview" },
      { workflowId: await save(builder, chain()) },
    ]) {
      await expect(builder.rest("run_workflow_test", { ...args, ...other })).rejects.toMatchObject({
        code: "IDEMPOTENCY_CONFLICT",
        status: 409,
      });
    }
    // A replay stores the same event, but was asked for in another way.
    const replay = { workflowId: args.workflowId, replayFromExecutionId: executionId, ...freshKey() };
    const replayed = await builder.rest("run_workflow_test", replay);
    expect(await builder.rest("run_workflow_test", replay)).toEqual(replayed);
    await expect(
      builder.rest("run_workflow_test", { ...args, idempotencyKey: replay.idempotencyKey }),
    ).rejects.toMatchObject({ code: "IDEMPOTENCY_CONFLICT" });
  });

  test("a key belongs to its workspace, and still answers after a pause", async () => {
    const key = freshKey();
    const [one, two] = [await billable(), await billable()];
    const first = await saveAndRun(one.builder, chain(), { ...real, ...key });
    expect((await saveAndRun(two.builder, chain(), { ...real, ...key })).executionId).not.toBe(first.executionId);
    await one.admin.rest("update_safeguards", { billableRuns: false });
    expect(await one.builder.rest("run_workflow_test", { workflowId: first.workflowId, ...key })).toEqual(first);
  });
});

describe("credits", () => {
  test("racing runs never overspend, and preview goes on working", async () => {
    const { admin, builder } = await billable({ monthlyStepCredits: 5 });
    const workflowId = await save(builder, chain(post(`${service.url}/spend`), post(`${service.url}/spend`)));
    await Promise.allSettled(
      Array.from({ length: 10 }, () => builder.rest("run_workflow_test", { workflowId, ...freshKey() })),
    );
    expect(service.sentTo("/spend")).toHaveLength(5);
    expect((await admin.rest("get_usage")).stepCredits).toBe(5);
    const { items } = await builder.rest("list_workflow_executions", { workflowId });
    expect(items.reduce((sum, { credits }) => sum + credits, 0)).toBe(5);
    expect(items.some(({ failure }) => failure?.code === "CREDITS_EXHAUSTED")).toBe(true);

    await expect(builder.rest("run_workflow_test", { workflowId, ...freshKey() })).rejects.toMatchObject({
      code: "CREDITS_EXHAUSTED",
      status: 402,
    });
    expect(await builder.rest("run_workflow_test", { workflowId, writeMode: "preview", ...freshKey() })).toMatchObject({
      status: "succeeded",
    });
  });

  test("a call that the service rejects costs a credit, and one that the guard stops costs none", async () => {
    const { admin, builder } = await billable();
    expect(await saveAndRun(builder, chain(post(`${service.url}/fail`)), real)).toMatchObject({
      credits: 1,
      failure: { stepNumber: 2, code: "HTTP_ERROR" },
    });
    expect(await saveAndRun(builder, chain(post(unlisted.url)), real)).toMatchObject({
      credits: 0,
      failure: { code: "HOST_NOT_ALLOWED" },
    });
    expect(await saveAndRun(builder, chain(set({ free: true })), real)).toMatchObject({
      credits: 0,
      status: "succeeded",
    });
    expect(unlisted.requests).toEqual([]);
    expect((await admin.rest("get_usage")).stepCredits).toBe(1);
  });
});

test("racing runs keep to the concurrency limit, and a refused call keeps its key", async () => {
  const { admin, builder } = await billable({ maxConcurrentRuns: 3 });
  const workflowId = await save(builder, chain(post(`${service.url}/hang/slots`)));
  const calls = Array.from({ length: 12 }, () => ({ workflowId, waitSeconds: 0, ...freshKey() }));
  const responses = await Promise.all(
    calls.map((args) => builder.post("/api/v1/tools/run_workflow_test", JSON.stringify(args))),
  );
  expect(responses.filter(({ ok }) => ok)).toHaveLength(3);
  const refused = responses.findIndex(({ ok }) => !ok);
  expect([responses[refused].status, responses[refused].headers.get("retry-after")]).toEqual([429, "1"]);
  expect((await responses[refused].json()).error.code).toBe("MCP_CONCURRENCY_LIMIT");

  await expect.poll(() => service.sentTo("/hang/slots").length).toBe(3);
  expect((await admin.rest("get_usage")).runsInFlight).toBe(3);
  service.release();
  await expect.poll(async () => (await admin.rest("get_usage")).runsInFlight).toBe(0);
  expect(await builder.rest("run_workflow_test", calls[refused])).toMatchObject({ status: "accepted" });
});

describe("time", () => {
  test("a step that outlasts its timeout fails", async () => {
    const { builder } = await billable();
    const run = await saveAndRun(builder, chain({ ...post(`${service.url}/hang/step`), timeoutSeconds: 1 }), real);
    expect(run).toMatchObject({ status: "failed", failure: { stepNumber: 2, code: "STEP_TIMEOUT" } });
  });

  test("a run that outlasts waitSeconds is stopped, and starts no further step", async () => {
    const { builder } = await billable();
    const run = await saveAndRun(builder, chain(post(`${service.url}/hang/run`), post(`${service.url}/late`)), {
      ...real,
      waitSeconds: 1,
    });
    expect(run).toMatchObject({ status: "timeout", unreachedSteps: [3] });
    expect(run.warnings).toMatchObject([{ code: "TIME_UP", message: expect.stringMatching(/240.*waitSeconds/) }]);
    expect(await statusOf(builder, run)).toBe("timeout");
    expect(service.sentTo("/late")).toEqual([]);
  });
});

test.each([
  [
    "revocation",
    ({ admin, builder }) => admin.rest("revoke_connection", { connectionId: builder.connectionId }),
    "PERMISSION_DENIED",
  ],
  [
    "a lower level",
    ({ admin, builder }) => admin.rest("update_connection", { connectionId: builder.connectionId, level: "read" }),
    "PERMISSION_DENIED",
  ],
  ["the pause", ({ admin }) => admin.rest("update_safeguards", { billableRuns: false }), "MCP_PAUSED"],
])("%s stops a run in flight before its next write", async (_, change, code) => {
  const workspace = await billable();
  const path = `/hang/${workspace.teamId}`;
  const run = await saveAndRun(
    workspace.builder,
    chain(post(service.url + path), { ...post(`${service.url}/after`), onError: "continue" }),
    { ...real, waitSeconds: 0 },
  );
  await expect.poll(() => service.sentTo(path).length).toBe(1);
  await change(workspace);
  service.release();
  await expect.poll(() => statusOf(workspace.admin, run)).toBe("failed");
  expect(
    (await workspace.admin.rest("get_workflow_execution", { executionId: run.executionId })).failure,
  ).toMatchObject({ stepNumber: 3, code });
  expect(service.sentTo("/after")).toEqual([]);
});
