// A server under load: what a busy workspace costs its neighbour, memory over many runs, and the database's share.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { freshKey } from "../support/client";
import { noServer, onServer } from "../support/database";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, code, post, save, set } from "../support/workflows";
import { measure, ratio } from "./measure";

const RUNS = Number(process.env.BENCH_RUNS ?? 100_000);
const ROOM = { requestsPerMinute: 1_000_000, monthlyStepCredits: 10_000_000, billableRuns: true };

const tenSteps = chain(...Array.from({ length: 9 }, (_, n) => set({ n })));
const loop = { ...set({ n: "{{ $item }}" }), forEach: "{{ 1.body.items }}" };
const sum = {
  key: "data/aggregate",
  params: { items: "{{ 1.body.items }}", fields: { n: { op: "sum", of: "{{ $item * 2 }}" } } },
};

async function start() {
  const service = await startService();
  const greenroom = await startGreenroom({ allowHosts: [service.host] });
  onTestFinished(() => Promise.all([greenroom.stop(), service.close()]));
  /** Gives a function that runs the workflow once, in a workspace of its own. */
  async function runner(definition, { writeMode = "preview", items = [], status = "succeeded" } = {}) {
    const { admin } = greenroom.workspace();
    await admin.rest("update_safeguards", ROOM);
    const args = { workflowId: await save(admin, definition), writeMode, mockTriggerData: { items } };
    return async () => expect((await admin.rest("run_workflow_test", { ...args, ...freshKey() })).status).toBe(status);
  }
  return { greenroom, runner, twoWrites: chain(post(`${service.url}/first`), post(`${service.url}/second`)) };
}

test("a busy workspace and its neighbour", async () => {
  const { runner, twoWrites } = await start();
  const light = await runner(tenSteps);
  const items = Array(10_000).fill(1);
  const loads = {
    "50 sums of 10,000 items": await runner(chain(...Array(50).fill(sum)), { items }),
    "10 loops over 1,000 items": await runner(chain(...Array(10).fill(loop)), { items: items.slice(0, 1000) }),
    "endless code": await runner(chain({ ...code("for (;;);"), timeoutSeconds: 1 }), { status: "failed" }),
    "real writes": await runner(twoWrites, { writeMode: "execute" }),
  };
  const alone = await measure(light, { calls: 1000 });
  const rows = { nothing: { "median ms": alone.p50, "p95 ms": alone.p95 } };
  for (const [name, heavy] of Object.entries(loads)) {
    let busy = true;
    const loops = Array.from({ length: 16 }, async () => {
      while (busy) await heavy();
    });
    await sleep(500);
    const { p50, p95 } = await measure(light, { calls: 40 });
    busy = false;
    await Promise.all(loops);
    rows[name] = { "median ms": p50, "p95 ms": p95, "of alone": ratio(p50, alone.p50) };
  }
  console.log("A 10-step test, while another workspace keeps 16 runs in flight of:");
  console.table(rows);
});

const residentMiB = (pid) => Math.round(execFileSync("ps", ["-o", "rss=", "-p", String(pid)]) / 1024);

test("memory", async () => {
  const { greenroom, runner } = await start();
  const rows = { "just started": { MiB: residentMiB(greenroom.pid()) } };
  const kinds = [await runner(tenSteps), await runner(chain(code("return 1;"), set({ n: "{{ 2 }}" })))];
  let runs = 0;
  for (let tenth = 1; tenth <= 10; tenth++) {
    const client = async () => {
      while (runs < (RUNS * tenth) / 10) await kinds[runs++ % 2]();
    };
    const began = performance.now();
    await Promise.all(Array.from({ length: 16 }, client));
    const perSecond = Math.round((RUNS * 100) / (performance.now() - began));
    rows[`${runs} runs`] = { MiB: residentMiB(greenroom.pid()), "runs/s": perSecond };
  }
  await sleep(60_000);
  rows["a minute later"] = { MiB: residentMiB(greenroom.pid()) };
  console.table(rows);
});

/** It reads /proc, so PostgreSQL must be on this machine. */
test.skipIf(noServer())("the database's share of a run", async () => {
  const { greenroom, runner, twoWrites } = await start();
  const name = new URL(greenroom.database.databaseUrl).pathname.slice(1);
  const cpuMs = (pid) =>
    readFileSync(`/proc/${pid}/stat`, "utf8")
      .split(") ")[1]
      .split(" ")
      .slice(11, 13)
      .reduce((total, ticks) => total + ticks * 10, 0);
  async function counters() {
    const [{ pids, wal, bytes }] = await onServer(`
      select array_agg(pid) as pids, pg_current_wal_lsn() - '0/0' as wal, pg_database_size('${name}') as bytes
      from pg_stat_activity where backend_type <> 'autovacuum worker' and (datname = '${name}' or datname is null)`);
    return { database: pids.reduce((ms, pid) => ms + cpuMs(pid), 0), server: cpuMs(greenroom.pid()), wal, bytes };
  }
  const rows = {};
  const workloads = {
    "10 steps, preview": await runner(tenSteps),
    "2 real writes": await runner(twoWrites, { writeMode: "execute" }),
  };
  for (const [workload, run] of Object.entries(workloads)) {
    const alone = await measure(run, { calls: 1000 });
    let runs = 0;
    const before = await counters();
    const crowd = await measure(() => (runs++, run()), { calls: 3000, clients: 16 });
    const after = await counters();
    const each = (key) => Number(((after[key] - before[key]) / runs).toPrecision(3));
    rows[workload] = {
      "median ms": alone.p50,
      "runs/s, 16 clients": crowd.perSecond,
      "server CPU ms": each("server"),
      "database CPU ms": each("database"),
      "log bytes": each("wal"),
      "stored bytes": each("bytes"),
    };
  }
  console.table(rows);
});
