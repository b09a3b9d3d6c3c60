import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { qualityDecisions } from "@/db/schema/meetings";
import { takeTurn } from "@/db/workspace";
import { changesBetween } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { DECISION_STATUSES, decisionSchema, findDecision } from "@/lib/insights/reviews/decisions";
import { reviewTarget } from "@/lib/insights/reviews/find";
import { defineChange } from "../define";
import { decisionInput } from "./reviews";

export const updateQualityDecision = defineChange({
  name: "update_quality_decision",
  toolset: "insights",
  title: "Update a decision",
  description: "Closes, reopens or corrects a quality review's decision. What is not passed stays.",
  permission: "edit",
  action: "quality_decisions.updated",
  input: {
    decisionId: fields.id("From list_quality_decisions or create_quality_decision."),
    status: z.enum(DECISION_STATUSES).optional(),
    note: decisionInput.text.nullable().optional().describe("What became of it. Null removes it."),
    ...z.object(decisionInput).partial().shape,
  },
  output: decisionSchema,
  async handle({ tx, caller }, { decisionId, ...input }) {
    await takeTurn(tx, `decision ${decisionId}`);
    const old = await findDecision(tx, caller, decisionId);
    const { status = old.status, note = old.note, text = old.text, owner = old.owner, dueOn = old.dueOn } = input;
    const next = { status, note, text, owner, dueOn };
    const changes = changesBetween({ ...old, test: null }, next);
    if (!changes) return { result: old, entry: null };
    const closing = status === old.status ? {} : { closedAt: status === "open" ? null : sql`now()` };
    await tx
      .update(qualityDecisions)
      .set({ ...next, ...closing })
      .where(eq(qualityDecisions.id, decisionId));
    const summary =
      status === old.status ? `changed the decision “${text}”` : `marked the decision “${text}” as ${status}`;
    return {
      result: await findDecision(tx, caller, decisionId),
      entry: { summary, target: reviewTarget({ id: old.reviewId, title: old.reviewTitle }), ...changes },
    };
  },
});
