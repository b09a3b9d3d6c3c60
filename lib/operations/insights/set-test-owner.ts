import { eq } from "drizzle-orm";
import { tests } from "@/db/schema/results";
import { changesBetween } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { findTest, testSchema, testTarget } from "@/lib/insights/tests";
import { defineChange } from "../define";
import { testId } from "./question";

export const setTestOwner = defineChange({
  name: "set_test_owner",
  toolset: "insights",
  title: "Set a test's owner",
  description: "Names the person or team that looks after a test. It outranks any owner that reports give.",
  permission: "edit",
  action: "tests.assigned",
  input: { testId, owner: fields.name.nullable().describe("Null goes back to the owner that reports give, if any.") },
  output: testSchema,
  async handle({ tx, caller }, input) {
    const old = await findTest(tx, caller, input.testId);
    await tx.update(tests).set({ owner: input.owner }).where(eq(tests.id, old.testId));
    const test = await findTest(tx, caller, old.testId);
    const changes = changesBetween({ owner: old.owner }, { owner: test.owner });
    const summary = test.owner
      ? `gave the test “${test.name}” to ${test.owner}`
      : `left the test “${test.name}” with no owner`;
    return { result: test, entry: changes ? { summary, target: testTarget(test), ...changes } : null };
  },
});
