// Freezing and reading a review, on a year of results. BENCH_RESULTS sets how many; the default is a million.
import { expect, inject, test } from "vitest";
import { addDays, today } from "@/lib/days";
import { teamOf } from "../insights/support";
import { testDatabase, withDatabase } from "../support/greenroom";
import { chain, set } from "../support/workflows";
import { measure } from "./measure";
import { seedResults } from "./seed-results";

test("reviews", async () => {
  await withDatabase(await testDatabase(), async () => {
    const { teamId, owner } = await teamOf(inject("fixtures").teams[0]);
    const workflowIds = [];
    for (let index = 0; index < 50; index++)
      workflowIds.push((await owner("create_workflow", { definition: chain(set({ index })) })).workflowId);
    await seedResults(teamId, workflowIds, Number(process.env.BENCH_RESULTS ?? 1_000_000));

    const freeze = (days) =>
      owner("create_quality_review", { title: "Sample", from: addDays(today("UTC"), 1 - days), to: today("UTC") });
    const { reviewId } = await freeze(365);
    const { items } = (await owner("get_quality_review", { reviewId })).figures.rankings.failures;
    expect(items).not.toEqual([]);
    for (let index = 0; index < 100; index++) {
      const decision = { text: "Sample", owner: "Sample team", dueOn: today("UTC") };
      await owner("create_quality_decision", { reviewId, testId: items[index % items.length].testId, ...decision });
    }
    const calls = {
      "freeze a week": () => freeze(7),
      "freeze a year": () => freeze(365),
      "read a year's review": () => owner("get_quality_review", { reviewId }),
      "list 100 decisions": () => owner("list_quality_decisions", { reviewId, limit: 100 }),
      "compose the summary": () => owner("get_weekly_summary"),
    };
    const rows = {};
    for (const [label, call] of Object.entries(calls)) rows[label] = await measure(call, { calls: 10 });
    console.table(rows);
  });
});
