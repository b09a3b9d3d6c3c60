import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { clientFor, freshKey } from "../support/client";
import { noServer } from "../support/database";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, post, save } from "../support/workflows";

describe.skipIf(noServer())("two servers on one database", () => {
  let one, two, service;
  beforeAll(async () => {
    service = await startService();
    one = await startGreenroom({ allowHosts: [service.host] });
    two = await startGreenroom({ allowHosts: [service.host], database: one.database });
  });
  afterAll(async () => {
    await Promise.all([one.stop(), two.stop()]);
    service.close();
  });

  async function prepare(safeguards, ...steps) {
    const { admin, connect } = one.workspace();
    await admin.rest("update_safeguards", { billableRuns: true, ...safeguards });
    const { token, connectionId } = await connect("build");
    const clients = [one, two].map(({ url }) => clientFor(url, token));
    const workflowId = await save(admin, chain(...steps));
    const race = (count, args) =>
      Promise.allSettled(
        Array.from({ length: count }, (_, index) =>
          clients[index % 2].rest("run_workflow_test", { workflowId, ...freshKey(), ...args }),
        ),
      );
    return { admin, clients, connectionId, race };
  }

  test("overspend no credits", async () => {
    const { admin, race } = await prepare(
      { monthlyStepCredits: 7, maxConcurrentRuns: 100 },
      post(`${service.url}/spend`),
    );
    await race(40);
    expect([service.sentTo("/spend").length, (await admin.rest("get_usage")).stepCredits]).toEqual([7, 7]);
  });

  test("run a batch of cases once, and cancel it from either", async () => {
    const { admin, clients } = await prepare({});
    const workflowId = await save(admin, chain(post(`${service.url}/hang/batch`)));
    for (const writeMode of ["preview", "execute", "execute"])
      await admin.rest("create_test_case", { name: "Sample", workflowId, writeMode });
    const args = { workflowId, waitSeconds: 0, ...freshKey() };
    const { executionId } = await clients[0].rest("run_test_cases", args);
    const joined = clients[1].rest("run_test_cases", { ...args, waitSeconds: 30 });
    await expect.poll(() => service.sentTo("/hang/batch").length).toBe(1);
    await clients[1].rest("cancel_test_batch", { executionId });
    expect(await joined).toMatchObject({
      executionId,
      status: "cancelled",
      counts: { passed: 1, incomplete: 1, skipped: 1 },
    });
  });

  test("share the concurrency limit, and cancel each other's runs", async () => {
    const { admin, race } = await prepare({ maxConcurrentRuns: 5 }, post(`${service.url}/hang`));
    const answers = await race(40, { waitSeconds: 0 });
    expect(answers.filter(({ value }) => value)).toHaveLength(5);
    expect(new Set(answers.map(({ reason }) => reason?.code))).toEqual(new Set([undefined, "MCP_CONCURRENCY_LIMIT"]));
    await admin.rest("stop_all_runs");
    await expect
      .poll(async () => (await admin.rest("list_workflow_executions", { status: "cancelled" })).items.length)
      .toBe(5);
  });

  test("share keys and revocations", async () => {
    const { admin, clients, connectionId, race } = await prepare({}, post(`${service.url}/once`));
    const answers = await race(10, freshKey());
    expect(new Set(answers.map(({ value }) => `${value.executionId} ${value.status}`)).size).toBe(1);
    expect(service.sentTo("/once")).toHaveLength(1);
    await admin.rest("revoke_connection", { connectionId });
    await expect(clients[1].rest("list_teams")).rejects.toMatchObject({ status: 401 });
  });
});
