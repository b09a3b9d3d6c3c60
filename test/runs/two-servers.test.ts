// Two web servers and two workers on one PostgreSQL server.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/limits";
import { clientFor, freshKey } from "../support/client";
import { noServer } from "../support/database";
import { startGreenroom, testDatabase, withDatabase } from "../support/greenroom";
import { SAMPLE_KEY, startModelProvider } from "../support/model-provider";
import { startService } from "../support/service";
import { PATH, sign } from "../support/signing";
import { locationOf, webClient } from "../support/web";
import { chain, code, post, save, saveAndRun } from "../support/workflows";
import { moveTicks, publish, reaches, triggered } from "../triggers/support";
import { statuses, watch } from "./streams";

describe.skipIf(noServer())("two servers and two workers", { retry: 0 }, () => {
  let database, processes, servers, service, provider;
  beforeAll(async () => {
    [database, service, provider] = await Promise.all([testDatabase(), startService(), startModelProvider()]);
    const start = (command) => startGreenroom({ command, database, allowHosts: [service.host, provider.host] });
    processes = await Promise.all(["serve", "serve", "worker", "worker"].map(start));
    servers = processes.slice(0, 2);
  });
  afterAll(async () => {
    await Promise.all(processes.map((one) => one.stop()));
    service.close();
    provider.close();
  });

  /** Makes that many calls at once, to each server in turn. */
  const race = (count, call) => Array.from({ length: count }, (_, index) => call(servers[index % 2].url));
  const onBoth = ({ token }) => servers.map(({ url }) => clientFor(url, token));
  const hourly = (...steps) => triggered("trigger/schedule", { every: "1h" }, ...steps);
  const passAnHour = () => withDatabase(database, (db) => moveTicks(db, 1));

  async function prepare(safeguards = {}, ...steps) {
    const workspace = servers[0].workspace();
    await workspace.admin.rest("update_safeguards", { billableRuns: true, requestsPerMinute: 100_000, ...safeguards });
    const client = await workspace.connect("build");
    const workflowId = await save(workspace.admin, chain(...steps));
    const run = (url, args) =>
      clientFor(url, client.token).rest("run_workflow_test", { workflowId, ...freshKey(), ...args });
    const tests = (count, args) => Promise.allSettled(race(count, (url) => run(url, args)));
    return { ...workspace, client, workflowId, tests };
  }

  test("idempotency: a test, a webhook and an event that reach both servers each run once", async () => {
    const { admin, tests } = await prepare({}, post(`${service.url}/once`));
    const answers = await tests(10, freshKey());
    expect(new Set(answers.map(({ value }) => `${value.executionId} ${value.status}`)).size).toBe(1);

    const hook = await publish(admin, chain(post(`${service.url}/hook`)));
    const { pathname } = new URL(hook.webhookUrl);
    await Promise.all(race(10, (url) => hook.send({}, { "idempotency-key": "one" }, url + pathname)));
    const listener = await publish(admin, triggered("trigger/event", { type: "signal" }, post(`${service.url}/event`)));
    const event = { type: "signal", data: {}, ...freshKey() };
    await Promise.all(race(10, (url) => clientFor(url, admin.token).rest("post_event", event)));
    for (const { runs } of [hook, listener]) await expect.poll(runs).toMatchObject([{ status: "succeeded" }]);
    expect(["/once", "/hook", "/event"].map((path) => service.sentTo(path).length)).toEqual([1, 1, 1]);
  });

  test("idempotency: a signature is good for one request to either server", async () => {
    const { admin } = await prepare();
    const key = await admin.rest("create_connection", { name: "Sample key", level: "read", kind: "api_key" });
    const init = { method: "POST", headers: { authorization: sign(key) }, body: "{}" };
    const answers = await Promise.all(race(4, (url) => fetch(url + PATH, init)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 401, 401, 401]);
  });

  test("limits: no credit is overspent", async () => {
    const { admin, tests } = await prepare(
      { monthlyStepCredits: 7, maxConcurrentRuns: 100 },
      post(`${service.url}/spend`),
    );
    await tests(40);
    expect([service.sentTo("/spend").length, (await admin.rest("get_usage")).stepCredits]).toEqual([7, 7]);
  });

  test("limits: run slots are shared, and one server stops the runs of both", async () => {
    const { admin, tests } = await prepare({ maxConcurrentRuns: 5 }, post(`${service.url}/hang`));
    const answers = await tests(40, { waitSeconds: 0 });
    expect(answers.filter(({ value }) => value)).toHaveLength(5);
    expect(new Set(answers.map(({ reason }) => reason?.code))).toEqual(new Set([undefined, "MCP_CONCURRENCY_LIMIT"]));
    await admin.rest("stop_all_runs");
    await expect
      .poll(async () => (await admin.rest("list_workflow_executions", { status: "cancelled" })).items)
      .toHaveLength(5);
  });

  test("limits: requests and wrong passwords are counted together", async () => {
    const { client, people } = await prepare({ requestsPerMinute: 12 });
    const calls = await Promise.allSettled(race(20, (url) => clientFor(url, client.token).rest("list_teams")));
    expect(calls.filter(({ reason }) => reason?.code === "RATE_LIMITED")).toHaveLength(8);

    const guesses = race(16, async (url) => {
      const answer = await (await webClient(url)).signIn({ email: people.member.email, password: "a guess" });
      return new URL(locationOf(answer)).searchParams.get("code");
    });
    const tried = (await Promise.all(guesses)).filter((refusal) => refusal !== "RATE_LIMITED");
    expect(tried).toHaveLength(LIMITS.guessesPerAccount);
  });

  test("revocation: a token, its open stream and a webhook's address end on the other server too", async () => {
    const { admin, client, tests } = await prepare({}, post(`${service.url}/hang/revoked`));
    const [{ value: run }] = await tests(1, { waitSeconds: 0 });
    const [, elsewhere] = onBoth(client);
    const seen = await watch(elsewhere, run.executionId);
    await admin.rest("revoke_connection", { connectionId: client.connectionId });
    await expect(elsewhere.rest("list_teams")).rejects.toMatchObject({ status: 401 });
    expect(await seen.done).toMatchObject({ type: "refused", error: { code: "UNAUTHENTICATED" } });

    const { send, webhookUrl, workflowId } = await publish(admin, chain());
    const sendElsewhere = async () => (await send({}, {}, elsewhere.url + new URL(webhookUrl).pathname)).status;
    expect(await sendElsewhere()).toBeLessThan(300);
    await admin.rest("rotate_webhook_address", { workflowId });
    expect(await sendElsewhere()).toBe(404);
  });

  test("cancelling: a batch that one server runs is joined and cancelled from the other", async () => {
    const { admin, client, workflowId } = await prepare({}, post(`${service.url}/hang/batch`));
    const [here, elsewhere] = onBoth(client);
    for (const writeMode of ["preview", "execute", "execute"])
      await admin.rest("create_test_case", { name: "Sample", workflowId, writeMode });
    const args = { workflowId, waitSeconds: 0, ...freshKey() };
    const { executionId } = await here.rest("run_test_cases", args);
    const joined = elsewhere.rest("run_test_cases", { ...args, waitSeconds: 30 });
    await expect.poll(() => service.sentTo("/hang/batch")).toHaveLength(1);
    await elsewhere.rest("cancel_test_batch", { executionId });
    expect(await joined).toMatchObject({
      executionId,
      status: "cancelled",
      counts: { passed: 1, incomplete: 1, skipped: 1 },
    });
  });

  test("streaming: a Code step's lines reach the other server while it runs, each once", async () => {
    const [here, elsewhere] = onBoth((await prepare()).admin);
    const { executionId } = await saveAndRun(here, chain(code('console.log("working"); for (;;);')), {
      waitSeconds: 0,
    });
    const seen = await watch(elsewhere, executionId);
    await expect.poll(() => seen.steps[1]).toMatchObject({ status: "running", logs: ["working"] });
    await elsewhere.rest("cancel_workflow_execution", { executionId });
    expect([(await seen.done).status, seen.steps[1].logs]).toEqual(["cancelled", ["working"]]);
  });

  test("streaming and cancelling: a worker's run is watched from both servers, without its secrets", async () => {
    const { admin } = await prepare();
    const text = `The key is ${SAMPLE_KEY}, I repeat: ${SAMPLE_KEY.slice(0, -1)}`;
    const requests = await provider.addModel(admin, [{ text, ending: "hanging" }]);
    const live = await publish(admin, hourly({ key: "ai/prompt", params: { prompt: "Hello" } }));
    // Each server has a worker of its own, which must not be the one to take this tick.
    for (const { pid } of servers) process.kill(pid(), "SIGSTOP");
    try {
      await passAnHour();
      await expect.poll(() => requests).toHaveLength(1);
    } finally {
      for (const { pid } of servers) process.kill(pid(), "SIGCONT");
    }

    const [{ executionId }] = await live.runs();
    const watchers = await Promise.all(onBoth(admin).map((client) => watch(client, executionId)));
    for (const seen of watchers)
      await expect.poll(() => seen.steps[1]?.text).toBe("The key is [secret:sample], I repeat: ");
    await admin.rest("cancel_workflow_execution", { executionId });
    for (const seen of watchers) {
      expect([(await seen.done).status, statuses(seen)]).toEqual(["cancelled", ["succeeded", "cancelled"]]);
      expect(seen.raw).not.toContain("sample-key");
    }
    await admin.rest("unpublish_workflow", { workflowId: live.workflowId });
  });

  test("schedules: each fires once and keeps its beat, though four processes race for a repeated tick", async () => {
    const { admin } = await prepare();
    const paths = Array.from({ length: 10 }, (_, index) => `/tick/${index}`);
    const all = await Promise.all(paths.map((path) => publish(admin, hourly(post(service.url + path)))));
    const nextTimes = () => Promise.all(all.map(async ({ trigger }) => (await trigger()).nextAt));
    const before = await nextTimes();
    await passAnHour();
    const ticksDue = (db) => db.$client`
      select from pgboss.job where name = 'schedule-tick' and state < 'completed' and start_after < now() + '1 minute'`;
    await withDatabase(database, (db) => expect.poll(() => ticksDue(db)).toHaveLength(0));

    for (const { runs } of all) {
      const started = await runs();
      expect(started).toHaveLength(1);
      await reaches(admin, started[0].executionId, "succeeded");
    }
    expect(paths.map((path) => service.sentTo(path).length)).toEqual(paths.map(() => 1));
    expect(await nextTimes()).toEqual(before);
  });
});
