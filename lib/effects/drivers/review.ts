import { and, eq } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import type { Transaction } from "@/db/client";
import { reviews } from "@/db/schema/inbox";
import { memberships, users } from "@/db/schema/tenants";
import { inWorkspace } from "@/db/workspace";
import { may } from "@/lib/access/permissions";
import { Parked, StepFailure } from "@/lib/engine/failure";
import type { ReviewRequest } from "@/lib/steps/human/review";
import type { Driver } from "../driver";

async function findAssignee(tx: Transaction, workspaceId: string, email: string) {
  const [member] = await tx
    .select({ id: users.id, role: memberships.role })
    .from(memberships)
    .innerJoin(users, eq(users.id, memberships.userId))
    .where(and(eq(memberships.workspaceId, workspaceId), eq(users.email, email.trim().toLowerCase())));
  if (member && may({ role: member.role, connection: null }, "answer")) return member.id;
  throw new StepFailure(
    "INVALID_PARAMS",
    `The assignee ${email} is not a member of this workspace who may answer reviews.`,
    {
      hint: "Name a member, an admin or an owner, or leave assignee out so that any of them may answer.",
    },
  );
}

/** Asks the first time that the run gets here, and parks it. When the answer resumes the run, it is found here. */
export const reviewDriver: Driver<ReviewRequest> = {
  effect: "none",
  async perform(request, { workspaceId, runId, position }) {
    if (!runId) throw new Error("A review needs a run.");
    const answer = await inWorkspace(workspaceId, async (tx) => {
      const [asked] = await tx
        .select({ answer: reviews.answer })
        .from(reviews)
        .where(and(eq(reviews.workspaceId, workspaceId), eq(reviews.runId, runId), eq(reviews.position, position)));
      if (asked) return asked.answer;
      const assigneeId = request.assignee ? await findAssignee(tx, workspaceId, request.assignee) : null;
      await tx.insert(reviews).values({ workspaceId, id: uuid(), runId, position, assigneeId, request });
      return null;
    });
    if (!answer) throw new Parked();
    return { output: answer };
  },
};
