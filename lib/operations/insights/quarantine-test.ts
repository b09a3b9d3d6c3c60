import { quarantines } from "@/db/schema/results";
import { actorOf } from "@/lib/activity/entry";
import { addDays, today } from "@/lib/days";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { findTest, testSchema, testTarget } from "@/lib/insights/tests";
import { LIMITS } from "@/lib/limits";
import { defineChange } from "../define";
import { testId } from "./question";

export const quarantineTest = defineChange({
  name: "quarantine_test",
  toolset: "insights",
  title: "Quarantine a test",
  description:
    "Until the end date, the test still runs and counts, but blocks no publish. It replaces an earlier quarantine.",
  permission: "answer",
  action: "tests.quarantined",
  input: {
    testId,
    owner: fields.name.describe("Who will mend it."),
    reason: fields.plainText(500),
    until: fields.day.describe(`Its last day, in the workspace's time zone, within ${LIMITS.quarantineDays} days.`),
  },
  output: testSchema,
  async handle({ tx, caller }, { testId, owner, reason, until }) {
    const test = await findTest(tx, caller, testId);
    const first = today(caller.workspace.timeZone);
    const last = addDays(first, LIMITS.quarantineDays);
    if (until < first || until > last)
      throw new Refusal(
        "INVALID_INPUT",
        `until: Expected a day from ${first} to ${last}.`,
        "A quarantine can be renewed.",
      );
    const quarantine = { owner, reason, until };
    const set = { ...quarantine, actor: actorOf(caller), createdAt: new Date() };
    await tx
      .insert(quarantines)
      .values({ workspaceId: caller.workspace.id, testId, ...set })
      .onConflictDoUpdate({ target: [quarantines.workspaceId, quarantines.testId], set });
    const summary = `quarantined the test “${test.name}” until ${until}`;
    return {
      result: { ...test, quarantine },
      entry: { summary, target: testTarget(test), before: test.quarantine ?? undefined, after: quarantine },
    };
  },
});
