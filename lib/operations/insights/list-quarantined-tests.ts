import { isNotNull } from "drizzle-orm";
import { quarantines, tests } from "@/db/schema/results";
import { selectTests, testSchema } from "@/lib/insights/tests";
import { defineQuery } from "../define";
import { rankingInput, rankingOutput, rankingPage } from "./question";

export const listQuarantinedTests = defineQuery({
  name: "list_quarantined_tests",
  toolset: "insights",
  title: "List quarantined tests",
  description: "Lists the tests in quarantine, soonest to end first. Only a person can begin or end one.",
  permission: "read",
  input: rankingInput,
  output: rankingOutput(testSchema),
  handle: ({ tx, caller }, input) =>
    rankingPage(caller, input, async ({ limit, offset = 0 }) => {
      const all = await selectTests(tx, caller, isNotNull(quarantines.testId)).orderBy(quarantines.until, tests.id);
      return { count: all.length, items: all.slice(offset, offset + limit) };
    }),
});
