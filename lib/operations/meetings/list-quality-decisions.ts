import { and } from "drizzle-orm";
import { z } from "zod";
import { qualityDecisions } from "@/db/schema/meetings";
import { carriedInto, DECISION_STATUSES, decisionSchema, readDecisions } from "@/lib/insights/reviews/decisions";
import { findReview } from "@/lib/insights/reviews/find";
import { findTest } from "@/lib/insights/tests";
import { defineQuery } from "../define";
import { testId } from "../insights/question";
import { matching, olderThan, pageInput, pageOf, pageOutput } from "../paging";
import { reviewId } from "./reviews";

export const listQualityDecisions = defineQuery({
  name: "list_quality_decisions",
  toolset: "insights",
  title: "List decisions",
  description:
    "Lists what quality reviews decided, newest first, with what became of each and how its test has done since.",
  permission: "read",
  input: {
    reviewId: reviewId.optional().describe("Only those made in this review, from list_quality_reviews."),
    carriedInto: reviewId.optional().describe("Only the earlier ones that this review opens with."),
    testId: testId.optional(),
    status: z.enum(DECISION_STATUSES).optional(),
    ...pageInput,
  },
  output: pageOutput(decisionSchema),
  async handle({ tx, caller }, input) {
    for (const id of [input.reviewId, input.carriedInto]) if (id) await findReview(tx, caller, id);
    if (input.testId) await findTest(tx, caller, input.testId);
    const which = and(
      matching(qualityDecisions.reviewId, input.reviewId),
      matching(qualityDecisions.testId, input.testId),
      matching(qualityDecisions.status, input.status),
      input.carriedInto ? await carriedInto(tx, caller, input.carriedInto) : undefined,
      olderThan(qualityDecisions.id, input.cursor),
    );
    const rows = await readDecisions(tx, caller, which, input.limit + 1);
    return pageOf(caller, rows, input.limit, ({ decisionId }) => decisionId);
  },
});
