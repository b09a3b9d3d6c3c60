import { and, eq, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { usage } from "@/db/schema/runs";
import { statement } from "@/db/statements";
import { batchInWorkspace, takeTurn } from "@/db/workspace";
import { settingsLink } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";

export const thisMonth = () => `${new Date().toISOString().slice(0, 7)}-01`;

export const usedThisMonth = (workspaceId: string) =>
  and(eq(usage.workspaceId, workspaceId), eq(usage.month, thisMonth()));

export async function totalUsage(tx: Transaction, workspaceId: string) {
  const [totals] = await tx
    .select({
      stepCredits: sql`coalesce(sum(${usage.stepCredits}), 0)`.mapWith(Number),
      aiTokens: sql`coalesce(sum(${usage.aiTokens}), 0)`.mapWith(Number),
      apiUnits: sql`coalesce(sum(${usage.apiUnits}), 0)`.mapWith(Number),
    })
    .from(usage)
    .where(usedThisMonth(workspaceId));
  return totals ?? { stepCredits: 0, aiTokens: 0, apiUnits: 0 };
}

/** Only what connections start counts toward the limits. A negative amount gives some back. */
export async function addUsage(
  tx: Transaction,
  { workspace, connection }: Seat,
  { aiTokens = 0, apiUnits = 0, month = thisMonth() },
) {
  if (!connection) return;
  await tx
    .insert(usage)
    .values({ workspaceId: workspace.id, month, connectionId: connection.id, aiTokens, apiUnits })
    .onConflictDoUpdate({
      target: [usage.workspaceId, usage.month, usage.connectionId],
      set: {
        aiTokens: sql`${usage.aiTokens} + ${aiTokens}`,
        apiUnits: sql`${usage.apiUnits} + ${apiUnits}`,
      },
    });
}

export const noCredit = (seat: Seat) =>
  new Refusal(
    "CREDITS_EXHAUSTED",
    `This workspace has used its ${seat.workspace.monthlyStepCredits} step credits for the month.`,
    `Preview costs nothing. An admin can raise the limit at ${settingsLink(seat)}`,
  );

const creditCheck = (month: unknown, allowance: unknown) =>
  sql`select has_credit(${month}::text::date, ${allowance}) as ok`;
const checkCredit = statement(creditCheck(sql.placeholder("month"), sql.placeholder("allowance")));

export async function requireCredit(seat: Seat, tx?: Transaction) {
  if (!seat.connection) return;
  const [{ id, monthlyStepCredits: allowance }, month] = [seat.workspace, thisMonth()];
  const rows = tx
    ? await tx.execute(creditCheck(month, allowance))
    : (await batchInWorkspace(id, [checkCredit({ month, allowance })])).flat();
  if (!rows[0]?.ok) throw noCredit(seat);
}

/** For work that is no run. A negative amount gives credits back. */
export async function spendCredit(tx: Transaction, seat: Seat, amount = 1) {
  if (!seat.connection) return;
  const { monthlyStepCredits: allowance } = seat.workspace;
  const [row] = await tx.execute(
    sql`select spend_credits(${seat.connection.id}, ${thisMonth()}::text::date, ${amount}, ${allowance}) as ok`,
  );
  if (!row?.ok) throw noCredit(seat);
}

/** A model's call sets tokens aside before it is made, so that racing calls cannot overspend. */
export async function reserveTokens(tx: Transaction, seat: Seat, least: number, most: number) {
  if (!seat.connection) return most;
  const { id, monthlyAiTokens } = seat.workspace;
  await takeTurn(tx, `usage ${id}`);
  const left = monthlyAiTokens - (await totalUsage(tx, id)).aiTokens;
  if (left < least) {
    const message = `This call needs up to ${least} AI tokens, and ${Math.max(0, left)} of the month's ${monthlyAiTokens} are left.`;
    throw new Refusal("CREDITS_EXHAUSTED", message, `An admin can raise the limit at ${settingsLink(seat)}`);
  }
  const aiTokens = Math.min(most, left);
  await addUsage(tx, seat, { aiTokens });
  return aiTokens;
}

/** How many of the workspace's concurrent runs are taken. */
export async function runsInFlight(tx: Transaction) {
  const [row] = await tx.execute<{ taken: number }>(sql`select runs_in_flight() as taken`);
  return row?.taken ?? 0;
}
