// Freezing and reading a review, on a year of results.
import { expect, test } from "vitest";
import { addDays, today } from "@/lib/days";
import { teamOf } from "../insights/support";
import { withDatabase } from "../support/greenroom";
import { measure } from "./measure";
import { seeded } from "./seeded";

test("reviews", async () => {
  const { database, teams } = await seeded();
  await withDatabase(database, async () => {
    const { owner } = await teamOf(teams.large);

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
