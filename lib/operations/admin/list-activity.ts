import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { activity } from "@/db/schema/activity";
import { actorSchema, DOORS, targetSchema } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { defineQuery } from "../define";
import { inPeriod, matching, olderThan, pageInput, pageOf, pageOutput, periodInput } from "../paging";

const outcome = z.enum(["ok", "refused"]);

export const activityFilters = {
  // An export is under way by the time that the database would refuse a NUL.
  action: z
    .string()
    .max(100)
    .refine((text) => !text.includes("\0"), "Must hold no NUL character")
    .optional()
    .describe("Such as runs.started or safeguards.updated."),
  outcome: outcome.optional(),
  userId: fields.id("From an entry's actor.").optional(),
  connectionId: fields.connectionId.optional(),
  ...periodInput,
};

type Selection = z.output<z.ZodObject<typeof activityFilters>> & { cursor?: string; limit: number };

export async function readActivity(tx: Transaction, teamId: string, input: Selection) {
  const rows = await tx
    .select()
    .from(activity)
    .where(
      and(
        eq(activity.workspaceId, teamId),
        matching(activity.action, input.action),
        matching(activity.outcome, input.outcome),
        matching(activity.userId, input.userId),
        matching(activity.connectionId, input.connectionId),
        olderThan(activity.id, input.cursor),
        ...inPeriod(activity.id, input),
      ),
    )
    .orderBy(desc(activity.id))
    .limit(input.limit);
  return rows.map(({ workspaceId, userId, connectionId, ...entry }) => ({
    ...entry,
    at: entry.at.toISOString(),
  }));
}

export const listActivity = defineQuery({
  name: "list_activity",
  toolset: "admin",
  title: "Read the activity log",
  description: "Lists what people and connections did, and what they were refused, newest first.",
  permission: "administer",
  input: {
    ...activityFilters,
    ...pageInput,
  },
  output: pageOutput(
    z.object({
      id: z.string(),
      at: z.string(),
      action: z.string(),
      outcome,
      count: z.number().describe("More than 1 where a flood of like refusals was folded into one entry."),
      actor: actorSchema,
      door: z.enum(DOORS),
      address: z.string().nullable(),
      tool: z.string().nullable(),
      summary: z.string().describe("Follows the actor's name to make a sentence."),
      target: targetSchema.nullable(),
      before: fields.jsonObject.nullable(),
      after: fields.jsonObject.nullable(),
      error: z.object({ code: z.string(), message: z.string(), hint: z.string() }).nullable(),
    }),
  ),
  async handle({ tx, caller }, input) {
    const items = await readActivity(tx, caller.workspace.id, { ...input, limit: input.limit + 1 });
    return pageOf(caller, items, input.limit, (item) => item.id);
  },
});
