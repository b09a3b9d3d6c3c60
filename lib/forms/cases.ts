import { and, eq, isNull, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testCases } from "@/db/schema/cases";
import type { Seat } from "@/lib/access/seat";
import type { JourneySpec } from "@/lib/cases/types/journey";

export const casesOfForm = ({ workspace }: Seat, formId: string) =>
  and(eq(testCases.workspaceId, workspace.id), eq(testCases.formId, formId), isNull(testCases.deletedAt));

export const caseIdsOfForm = async (tx: Transaction, seat: Seat, formId: string) =>
  (await tx.select({ id: testCases.id }).from(testCases).where(casesOfForm(seat, formId)).orderBy(testCases.id)).map(
    ({ id }) => id,
  );

/** By case ID. */
export async function scenariosOfForm(tx: Transaction, seat: Seat, formId: string, which?: SQL) {
  const rows = await tx
    .select({ id: testCases.id, spec: testCases.spec })
    .from(testCases)
    .where(and(casesOfForm(seat, formId), which));
  return new Map(rows.map(({ id, spec }) => [id, (spec as JourneySpec).scenario]));
}
