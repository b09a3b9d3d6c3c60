// Every query behind the Trends page, on a year of results.
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { addDays, today } from "@/lib/days";
import { teamOf } from "../insights/support";
import { withDatabase } from "../support/greenroom";
import { measure } from "./measure";
import { seeded } from "./seeded";
import { questionsOf } from "./trend-questions";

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
  const { database, teams } = await seeded();
  await withDatabase(database, async (db) => {
    const team = await teamOf(teams.large);
    const [{ stored }] = await db.execute(
      sql`select count(*)::int as stored from results where workspace_id = ${team.teamId}`,
    );
    expect(stored).toBeGreaterThanOrEqual(teams.large.size.results);
    const { total, workInProgress } = await team.owner("get_test_trends", {
      from: addDays(today("UTC"), -365),
      to: addDays(today("UTC"), 1),
    });
    expect(
      [total, workInProgress].reduce((sum, one) => sum + one.passed + one.failed + one.errored + one.skipped, 0),
    ).toBe(stored);
    await timeQuestions(team);
    await timeRecording(team);
  });
}, 7_200_000);
