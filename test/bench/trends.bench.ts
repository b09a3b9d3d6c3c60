// Every query behind the Trends page, on a year of results. BENCH_RESULTS sets how many; the default is a million.
import { expect, inject, test } from "vitest";
import { addDays, today } from "@/lib/days";
import { teamOf } from "../insights/support";
import { testDatabase, withDatabase } from "../support/greenroom";
import { chain, set } from "../support/workflows";
import { measure } from "./measure";
import { seedResults } from "./seed-results";
import { questionsOf } from "./trend-questions";

const RESULTS = Number(process.env.BENCH_RESULTS ?? 1_000_000);
const PERIODS = [7, 30, 90, 365];
const ZONES = ["Asia/Kathmandu", "America/New_York", "Australia/Lord_Howe", "UTC"];

async function timeQuestions(team) {
  const rows = {};
  for (const { label, ask } of await questionsOf(team)) {
    rows[label] = {};
    for (const length of PERIODS) {
      const [from, to] = [addDays(today("UTC"), 1 - length), today("UTC")];
      let calls = 0;
      const { p95 } = await measure(() => ask({ from, to, timeZone: ZONES[calls++ % ZONES.length] }), { calls: 20 });
      rows[label][`p95 ms, ${length} days`] = p95;
    }
  }
  console.table(rows);
}

async function timeRecording({ record }) {
  const upload = (day) =>
    Array.from({ length: 100_000 }, (_, n) => ({
      source: "large",
      suite: `Suite ${n % 500}`,
      name: `sample test ${n}`,
      ...((n + day) % 30 ? { outcome: "passed" } : { outcome: "failed", message: `Expected 1 but got ${n}` }),
      ranAt: new Date(Date.now() - day * 86_400_000),
      durationMs: n % 900,
      commit: `sample-${day}`,
      uploadId: crypto.randomUUID(),
    }));
  for (const [what, day] of Object.entries({ "new tests": 3, "known tests": 1, "a late report": 2 })) {
    const [results, began] = [upload(day), performance.now()];
    await record(results);
    console.log(`100,000 results, ${what}: ${Math.round(performance.now() - began)} ms`);
  }
}

test("trends", async () => {
  await withDatabase(await testDatabase(), async () => {
    const team = await teamOf(inject("fixtures").teams[0]);
    const workflowIds = [];
    for (let index = 0; index < 50; index++)
      workflowIds.push((await team.owner("create_workflow", { definition: chain(set({ index })) })).workflowId);
    for (const workflowId of workflowIds.slice(0, 5))
      await team.owner("set_workflow_private", { workflowId, private: true });
    const began = performance.now();
    await seedResults(team.teamId, workflowIds, RESULTS);
    console.log(`Stored ${RESULTS} results in ${Math.round((performance.now() - began) / 1000)} s.`);
    const { total, workInProgress } = await team.owner("get_test_trends", {
      from: addDays(today("UTC"), -365),
      to: addDays(today("UTC"), 1),
    });
    expect(
      [total, workInProgress].reduce((sum, one) => sum + one.passed + one.failed + one.errored + one.skipped, 0),
    ).toBe(RESULTS);
    await timeQuestions(team);
    await timeRecording(team);
  });
}, 3_600_000);
