import { and, desc, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { evidence } from "@/db/schema/browser";
import type { Seat } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";

export const noEvidence = ({ workspace }: Seat, what: string) =>
  new Refusal(
    "NOT_FOUND",
    `There is no ${what} in this workspace.`,
    `A BROWSER or MOBILE case has evidence once it has ended, and for ${workspace.runRetentionDays} days. get_test_case_results gives each result's id.`,
  );

/** Of the last attempt, unless one is named. */
export async function findEvidence(tx: Transaction, seat: Seat, resultId: number, attempt?: number) {
  const [found] = await tx
    .select()
    .from(evidence)
    .where(
      and(
        eq(evidence.workspaceId, seat.workspace.id),
        eq(evidence.resultId, resultId),
        attempt === undefined ? undefined : eq(evidence.attempt, attempt),
      ),
    )
    .orderBy(desc(evidence.attempt))
    .limit(1);
  if (found) return found;
  throw noEvidence(seat, `evidence for ${attempt ? `attempt ${attempt} of ` : ""}result ${resultId}`);
}
