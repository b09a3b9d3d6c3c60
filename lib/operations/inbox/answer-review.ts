import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { reviews } from "@/db/schema/inbox";
import { runs } from "@/db/schema/runs";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { checkValues, openReviews } from "@/lib/inbox/reviews";
import { queueRun, resumeSoon } from "@/lib/runs/resume";
import { defineChange } from "../define";

export const answerReview = defineChange({
  name: "answer_review",
  toolset: "admin",
  title: "Answer a review",
  description: "Answers a Human Review (reviewId from list_reviews). Its run goes on from there, once.",
  permission: "answer",
  action: "reviews.answered",
  callsOut: true,
  input: {
    reviewId: fields.id("From list_reviews."),
    decision: z.enum(["approved", "rejected"]),
    comment: z.string().trim().max(10_000).default(""),
    values: fields.jsonObject.default({}).describe("The answers to the review's fields, by name."),
  },
  output: z.object({ executionId: z.string() }),
  async handle({ tx, caller }, { reviewId, decision, comment, values }) {
    const [open] = await openReviews(tx, caller, eq(reviews.id, reviewId)).for("no key update", {
      of: [reviews, runs],
    });
    if (!open)
      throw new Refusal(
        "NOT_FOUND",
        "This review is not waiting for your answer.",
        "Someone may have answered it, or cancelled its run.",
      );
    const { workspaceId, runId, request } = open.review;
    const answer = {
      decision,
      comment,
      values: checkValues(request.fields ?? [], values, decision === "approved"),
      answeredBy: caller.user.email,
      answeredAt: new Date().toISOString(),
    };
    await tx
      .update(reviews)
      .set({ answer })
      .where(and(eq(reviews.workspaceId, workspaceId), eq(reviews.id, reviewId)));
    await queueRun(tx, { workspaceId, id: runId });
    return {
      result: { executionId: runId },
      entry: {
        summary: `${decision} the review “${request.title}”`,
        target: { type: "run", id: runId, name: open.workflowName },
        after: { decision, comment },
      },
      afterCommit: resumeSoon,
    };
  },
});
