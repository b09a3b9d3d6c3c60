import { eq } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import { qualityDecisions } from "@/db/schema/meetings";
import { takeTurn } from "@/db/workspace";
import { Refusal } from "@/lib/errors";
import { decisionSchema, findDecision } from "@/lib/insights/reviews/decisions";
import { findReview, reviewTarget } from "@/lib/insights/reviews/find";
import { findTest } from "@/lib/insights/tests";
import { LIMITS } from "@/lib/limits";
import { defineChange } from "../define";
import { testId } from "../insights/question";
import { decisionInput, reviewId } from "./reviews";

export const createQualityDecision = defineChange({
  name: "create_quality_decision",
  toolset: "insights",
  title: "Record a decision",
  description:
    "Records what a quality review decided, who will do it and by when. Each later review opens with it until it is closed, " +
    "and shows how its test, if it names one, has done since.",
  permission: "edit",
  action: "quality_decisions.created",
  input: { reviewId, ...decisionInput, testId: testId.optional() },
  output: decisionSchema,
  async handle({ tx, caller }, { reviewId, testId, text, owner, dueOn }) {
    await takeTurn(tx, `quality review ${reviewId}`);
    const review = await findReview(tx, caller, reviewId);
    if (testId) await findTest(tx, caller, testId);
    if ((await tx.$count(qualityDecisions, eq(qualityDecisions.reviewId, reviewId))) >= LIMITS.decisionsPerReview) {
      const message = `This review has its limit of ${LIMITS.decisionsPerReview} decisions.`;
      throw new Refusal("LIMIT_EXCEEDED", message, "Save another review for the rest.");
    }
    const [id, decided] = [uuid(), { text, owner, dueOn }];
    await tx.insert(qualityDecisions).values({ workspaceId: caller.workspace.id, id, reviewId, testId, ...decided });
    return {
      result: await findDecision(tx, caller, id),
      entry: { summary: `recorded a decision in “${review.title}”`, target: reviewTarget(review), after: decided },
    };
  },
});
