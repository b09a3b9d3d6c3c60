import { inWorkspace } from "@/db/workspace";
import type { Seat } from "@/lib/access/seat";
import type { TokenMeter } from "@/lib/effects/driver";
import { StepFailure } from "@/lib/engine/failure";
import { Refusal } from "@/lib/errors";
import { addUsage, reserveTokens, thisMonth } from "./usage";

/** For one call. It settles in the month that it reserved in, or a refund at midnight would add to the next. */
export function tokenMeter(workspaceId: string, seat: () => Seat): TokenMeter {
  let month: string | undefined;
  return {
    reserve: (least, most) =>
      inWorkspace(workspaceId, (tx) => {
        month = thisMonth();
        return reserveTokens(tx, seat(), least, most);
      }).catch((error: unknown) => {
        throw error instanceof Refusal
          ? new StepFailure("CREDITS_EXHAUSTED", error.message, { hint: error.hint })
          : error;
      }),
    settle: (reserved, used) =>
      inWorkspace(workspaceId, (tx) => addUsage(tx, seat(), { aiTokens: used - reserved, month })),
  };
}
