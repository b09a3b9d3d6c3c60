// Two servers and two workers under load, while they and their database are killed in a seeded order.
// FAULTS=100 runs the full trial, and FAULT_SEED chooses another order.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import postgres from "postgres";
import { expect, onTestFinished, test } from "vitest";
import { greenroomCommand } from "../cli/support";
import { clientFor } from "../support/client";
import { environmentFor, startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, post, save } from "../support/workflows";
import { noPostgres, startCluster } from "./cluster";

const FAULTS = Number(process.env.FAULTS ?? 5);
const SEED = Number(process.env.FAULT_SEED ?? 1);
const CLIENTS = 8;
const ENDED = ["succeeded", "failed"];

const KINDS = ["kill a server", "crash the database", "kill a worker", "drain a server", "restart the database"];
const schedule = fc
  .sample(fc.record({ kind: fc.constantFrom(...KINDS), which: fc.nat(1), afterMs: fc.noBias(fc.nat(800)) }), {
    seed: SEED,
    numRuns: FAULTS,
  })
  // So that even a short trial has every kind.
  .map((fault, index) => ({ ...fault, kind: KINDS[index] ?? fault.kind }));

async function setUp() {
  const [cluster, service] = await Promise.all([startCluster(), startService()]);
  onTestFinished(() => cluster.remove().finally(service.close));
  const { database } = cluster;
  const start = async (command) => {
    const started = await startGreenroom({ database, command, allowHosts: [service.host] });
    onTestFinished(() => started.stop());
    return started;
  };
  // All at once on an empty database, so they also race to migrate it.
  const all = await Promise.all(["serve", "serve", "worker", "worker"].map(start));
  const env = environmentFor(database, { GREENROOM_PASSWORD: "a password for tests only" });
  const made = await greenroomCommand(env, "init", "--email", "owner@example.com", "--workspace", "W", "--json");
  const [servers, workers] = [all.slice(0, 2), all.slice(2)];
  const clients = servers.map(({ url }) => clientFor(url, JSON.parse(made.stdout).adminToken));
  const room = { requestsPerMinute: 1_000_000, monthlyStepCredits: 10_000_000, maxConcurrentRuns: 1000 };
  await clients[0].rest("update_safeguards", { billableRuns: true, ...room });
  const write = (name) => ({
    ...post(`${service.url}/${name}/{{ 1.body.key }}`),
    retry: { attempts: 2, backoffMs: 0 },
  });
  const workflowId = await save(clients[0], chain(write("first"), write("second")));
  return { cluster, service, servers, workers, clients, workflowId };
}

test.skipIf(noPostgres)(
  `${FAULTS} faults lose no run and repeat no write`,
  { retry: 0, timeout: 90_000 + FAULTS * 10_000 },
  async () => {
    const { cluster, service, servers, workers, clients, workflowId } = await setUp();
    const answers = new Map();
    const call = (client, key) =>
      client.rest("run_workflow_test", {
        workflowId,
        writeMode: "execute",
        idempotencyKey: key,
        mockTriggerData: { key },
      });

    /** As a careful client does: the same key, at either server, until there is an answer. */
    async function untilAnswered(key, turn) {
      for (; ; turn++) {
        const answer = await call(clients[turn % 2], key).catch((error) => {
          if (error.status < 500) throw error;
        });
        if (ENDED.includes(answer?.status)) return answers.set(key, answer);
        await sleep(100);
      }
    }
    let loading = true;
    const waiting = [];
    async function load(turn) {
      while (loading) {
        // A run that must wait out a dead server's lease would otherwise take the load off.
        if (waiting.length - answers.size < 5 * CLIENTS) waiting.push(untilAnswered(randomUUID(), turn++));
        await Promise.all([Promise.race([waiting.at(-1), sleep(500)]), sleep(50)]);
      }
    }
    const loops = Promise.all(Array.from({ length: CLIENTS }, (_, turn) => load(turn)));

    const health = ({ url }) => fetch(`${url}/api/health`).then(({ status }) => status);
    for (const { kind, which, afterMs } of schedule) {
      await sleep(afterMs);
      if (kind.endsWith("database")) {
        await cluster.stop(kind.startsWith("crash") ? "immediate" : "fast");
        await expect(call(clients[which], "while away")).rejects.toMatchObject({ code: "MCP_ENFORCEMENT_UNAVAILABLE" });
        await cluster.start();
        await expect.poll(() => Promise.all(servers.map(health))).toEqual([200, 200]);
      } else {
        const victim = (kind.endsWith("worker") ? workers : servers)[which];
        const drains = kind.startsWith("drain");
        expect(await victim.stop(drains ? "SIGTERM" : "SIGKILL")).toBe(drains ? 0 : null);
        await victim.start();
      }
    }
    loading = false;
    await loops;
    await Promise.all(waiting);

    const sql = postgres(cluster.database.databaseUrl, { max: 1 });
    const runs = await sql`select id, idempotency_key as key, status, credits from runs`;
    const [totals] = await sql`select
    (select sum(step_credits)::int from usage) as credits, (select sum(runs)::int from run_rollups) as counted,
    (select count(*)::int from activity where action = 'runs.started' and outcome = 'ok') as logged`;
    await sql.end();

    const sent = new Map();
    for (const { url } of service.requests) sent.set(url, (sent.get(url) ?? 0) + 1);
    expect([...sent].filter(([, times]) => times > 1)).toEqual([]);
    expect(runs.length).toBe(answers.size);
    for (const { id, key, status, credits } of runs) {
      const answer = answers.get(key);
      const writes = ["first", "second"].filter((name) => sent.has(`/${name}/${key}`)).length;
      expect(answer).toMatchObject({ executionId: id, status, credits });
      if (status === "succeeded") expect([writes, credits]).toEqual([2, 2]);
      // A step that cannot read the safeguards fails closed: it is neither sent nor charged.
      else if (answer.failure.code === "MCP_ENFORCEMENT_UNAVAILABLE") expect(credits).toBe(writes);
      // The write in flight is charged, whether or not it arrived.
      else expect([answer.failure.code, credits - writes]).toEqual(["OUTCOME_UNKNOWN", expect.toBeOneOf([0, 1])]);
    }
    const credits = runs.reduce((sum, run) => sum + run.credits, 0);
    expect(totals).toEqual({ credits, counted: runs.length, logged: runs.length });
    const failed = runs.filter(({ status }) => status === "failed").length;
    console.log(`${FAULTS} faults, seed ${SEED}: ${runs.length} runs, ${sent.size} writes, ${failed} failed`);
  },
);
