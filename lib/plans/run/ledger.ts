import { and, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { planExecutions, planResults } from "@/db/schema/plans";
import { inWorkspace } from "@/db/workspace";
import type { Ledger } from "@/lib/effects/ledger";
import { runlessLedger } from "@/lib/runs/fetch-events";
import { Stopped } from "@/lib/runs/lease";
import { failureToBegin } from "@/lib/runs/ledger";
import { spendCredit } from "@/lib/runs/usage";
import { callerNow, isRow } from "../rows";
import { requireMayRun, type Turn } from "./admit";
import { isAttempt } from "./end";

export async function isWanted(tx: Transaction, { execution, result }: Turn) {
  const [found] = await tx
    .select({ id: planResults.id })
    .from(planResults)
    .innerJoin(planExecutions, and(isRow(planExecutions, execution), eq(planExecutions.stopped, false)))
    .where(isAttempt(result));
  return found !== undefined;
}

/** The safeguards before each effect of an attempt. It keeps no journal, because an attempt is never resumed. */
export function ledgerFor(turn: Turn, controller: AbortController): Ledger {
  const { workspaceId, starter } = turn.execution;
  const mode = turn.testCase.writeMode;
  let { caller } = turn;
  return {
    ...runlessLedger(caller),
    mode,
    seat: () => caller,
    async begin(_position, { paidFor }, permit) {
      try {
        await inWorkspace(workspaceId, async (tx) => {
          if (!(await isWanted(tx, turn))) controller.abort(new Stopped("cancelled"));
          controller.signal.throwIfAborted();
          const now = await callerNow(tx, workspaceId, starter);
          requireMayRun(now, mode);
          permit((caller = now));
          if (mode === "execute" && !paidFor) await spendCredit(tx, now);
        });
      } catch (error) {
        controller.signal.throwIfAborted();
        throw failureToBegin(error);
      }
    },
    async end(_position, _entry, sent) {
      if (mode === "execute" && !sent) await inWorkspace(workspaceId, (tx) => spendCredit(tx, caller, -1));
    },
  };
}
