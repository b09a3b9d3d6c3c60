import { eq } from "drizzle-orm";
import { quarantines } from "@/db/schema/results";
import { findTest, testSchema, testTarget } from "@/lib/insights/tests";
import { defineChange } from "../define";
import { testId } from "./question";

export const releaseQuarantine = defineChange({
  name: "release_quarantine",
  toolset: "insights",
  title: "Release a test from quarantine",
  description: "Ends a test's quarantine now, so that it can block a publish again.",
  permission: "answer",
  action: "tests.released",
  input: { testId },
  output: testSchema,
  async handle({ tx, caller }, input) {
    const test = await findTest(tx, caller, input.testId);
    await tx.delete(quarantines).where(eq(quarantines.testId, test.testId));
    const summary = `released the test “${test.name}” from quarantine`;
    return {
      result: { ...test, quarantine: null },
      entry: test.quarantine && { summary, target: testTarget(test), before: test.quarantine },
    };
  },
});
