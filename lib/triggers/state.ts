import { and, eq, isNotNull } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { triggers } from "@/db/schema/triggers";
import type { StepError } from "@/lib/engine/trace";
import type { TriggerType } from "./types";

export type Trigger = typeof triggers.$inferSelect;
export type Armed = Trigger & { revision: number };
export type TriggerRef = Pick<Trigger, "workspaceId" | "workflowId">;

const isTrigger = ({ workspaceId, workflowId }: TriggerRef) =>
  and(eq(triggers.workspaceId, workspaceId), eq(triggers.workflowId, workflowId));

export const isArmedAs = (workspaceId: string, type: TriggerType) =>
  and(eq(triggers.workspaceId, workspaceId), eq(triggers.type, type), isNotNull(triggers.revision));

/** With `lock`, publishing and other ticks wait until the transaction ends. */
export async function findTrigger(
  tx: Transaction,
  ref: TriggerRef,
  { lock = false } = {},
): Promise<Trigger | undefined> {
  const query = tx.select().from(triggers).where(isTrigger(ref));
  return (await (lock ? query.for("no key update") : query))[0];
}

export const changeTrigger = (tx: Transaction, ref: TriggerRef, changes: Partial<Trigger>) =>
  tx.update(triggers).set(changes).where(isTrigger(ref));

export const errorNow = ({ code, message, hint }: StepError) => ({
  code,
  message: message.slice(0, 1000),
  hint,
  at: new Date().toISOString(),
});
