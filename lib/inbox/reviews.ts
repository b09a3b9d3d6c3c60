import { and, eq, isNull, or, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { reviews } from "@/db/schema/inbox";
import { runs } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import { isAdmin } from "@/lib/access/levels";
import type { Seat } from "@/lib/access/seat";
import type { JsonObject } from "@/lib/json";
import { parseInput } from "@/lib/parse-input";
import { ownWorkflow } from "@/lib/runs/run";
import type { ReviewField } from "@/lib/steps/human/review";
import { visibleTo } from "@/lib/workflows/find";

/** What this person may answer now. An admin may answer any, so that none is stranded when its assignee leaves. */
export const openReviews = (tx: Transaction, seat: Seat, condition: SQL | undefined) =>
  tx
    .select({ review: reviews, workflowId: workflows.id, workflowName: workflows.name, startedBy: runs.actor })
    .from(reviews)
    .innerJoin(runs, and(eq(runs.workspaceId, reviews.workspaceId), eq(runs.id, reviews.runId)))
    .innerJoin(workflows, ownWorkflow)
    .where(
      and(
        eq(reviews.workspaceId, seat.workspace.id),
        isNull(reviews.answer),
        eq(runs.status, "waiting_approval"),
        isAdmin(seat.role)
          ? undefined
          : or(eq(reviews.assigneeId, seat.user.id), and(isNull(reviews.assigneeId), visibleTo(seat))),
        condition,
      ),
    );

function schemaOf({ type, options = [], required }: ReviewField): z.ZodType {
  if (type === "number") return z.number();
  if (type === "boolean") return z.boolean();
  return type === "choice"
    ? z.enum(options)
    : z
        .string()
        .trim()
        .min(required ? 1 : 0, "Required")
        .max(10_000);
}

/** Checks an answer's values against the review's form. A field that is left out is null. A rejection needs none. */
export function checkValues(fields: ReviewField[], values: JsonObject, approving: boolean) {
  const shape = fields.map((field) => {
    const required = approving && field.required;
    const schema = schemaOf({ ...field, required });
    return [field.name, required ? schema : schema.nullable().default(null)] as const;
  });
  return parseInput(z.strictObject(Object.fromEntries(shape)), values) as JsonObject;
}
