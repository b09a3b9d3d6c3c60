import { and, eq } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import type { Transaction } from "@/db/client";
import { qualityReviews } from "@/db/schema/meetings";
import { resultScopes } from "@/db/schema/results";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import { withUsualDays } from "@/lib/days";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { headlineOf, readFigures, sharedSeat } from "@/lib/insights/reviews/figures";
import { findReview, reviewTarget } from "@/lib/insights/reviews/find";
import { scopeSeenBy, viewOf } from "@/lib/insights/view";
import { findWorkflow, visibleTo } from "@/lib/workflows/find";
import { defineChange } from "../define";
import { filtersInput } from "../insights/question";
import { presentReview, reviewSchema } from "./reviews";

const privateFilter = (field: string) =>
  new Refusal(
    "INVALID_INPUT",
    `${field}: This workflow is private, and every member can read a review.`,
    "Share the workflow, or review without this filter.",
  );

/** The suite of a workflow's cases is its name, and a review shows its filters. */
async function isPrivateSuite(tx: Transaction, seat: Seat, suite: string) {
  const isSeenBy = async (reader: Seat) =>
    (await tx.$count(resultScopes, and(eq(resultScopes.suite, suite), scopeSeenBy(reader)))) > 0;
  return (await isSeenBy(seat)) && !(await isSeenBy(sharedSeat(seat)));
}

export const createQualityReview = defineChange({
  name: "create_quality_review",
  toolset: "insights",
  title: "Save a quality review",
  description:
    "Freezes a period's test trends for a team to meet over. Every member can read it, so it leaves out private workflows. " +
    "create_quality_decision records what the meeting decides.",
  permission: "edit",
  action: "quality_reviews.created",
  input: { title: fields.name, ...filtersInput },
  output: reviewSchema,
  async handle({ tx, caller }, input) {
    const { title, source, workflowId, suite, browser, timeZone = caller.workspace.timeZone } = input;
    const question = { ...withUsualDays(input, timeZone), timeZone, source, workflowId, suite, browser };
    if (workflowId && (await findWorkflow(tx, caller, workflowId, { deleted: true })).private)
      throw privateFilter("workflowId");
    if (suite !== undefined && (await isPrivateSuite(tx, caller, suite))) throw privateFilter("suite");
    const everyone = sharedSeat(caller);
    const sharedWorkflows = async () =>
      (await tx.select({ id: workflows.id }).from(workflows).where(visibleTo(everyone))).map(({ id }) => id);
    // Asked twice, so that a workflow that is added or made private while the figures are read is not missed.
    const before = await sharedWorkflows();
    const figures = await readFigures(await viewOf(tx, everyone, question));
    const id = uuid();
    await tx.insert(qualityReviews).values({
      workspaceId: caller.workspace.id,
      id,
      title,
      question,
      headline: headlineOf(figures),
      figures,
      workflowIds: [...new Set([...before, ...(await sharedWorkflows())])],
      authorId: caller.user.id,
      authorName: caller.user.name,
    });
    return {
      result: presentReview(caller, await findReview(tx, caller, id)),
      entry: { summary: `saved the quality review “${title}”`, target: reviewTarget({ id, title }) },
    };
  },
});
