import type { Ledger } from "@/lib/effects/ledger";
import { Parked } from "@/lib/engine/failure";
import type { EffectRequest, EffectResult } from "@/lib/engine/host";
import { LIMITS } from "@/lib/limits";
import type { Run } from "./run";

/** Short waits add up, so one parks too once half of the run's time is spent. Going on gives the run new time. */
const isLong = (seconds: number, { deadline }: Run) =>
  seconds > LIMITS.heldWaitSeconds || Date.now() + seconds * 1000 > +deadline - LIMITS.runSeconds * 500;

/** Parks a live run for a Wait step, or ends that wait. Undefined for a wait that is served in the process. */
export function waitParked(run: Run, ledger: Ledger, { position, params }: EffectRequest): EffectResult | undefined {
  if (ledger.recall(position) !== undefined) return undefined;
  const seconds = Number(params.seconds);
  const mark = `until ${position}`;
  const set = ledger.recall(mark);
  if (!set && !isLong(seconds, run)) return undefined;
  const until = set && "result" in set ? Number(set.result.output) : Date.now() + seconds * 1000;
  if (until > Date.now()) {
    ledger.note(mark, { ms: 0, result: { output: until } });
    throw new Parked(until);
  }
  ledger.note(position, { ms: seconds * 1000, result: { output: null } });
  return { output: null, replayedMs: seconds * 1000 };
}

/** When a queued run is due. Null unless that lies ahead. */
export const resumesAt = ({ status, leaseId, leaseUntil }: Pick<Run, "status" | "leaseId" | "leaseUntil">) =>
  status === "queued" && !leaseId && leaseUntil && +leaseUntil > Date.now() ? leaseUntil : null;
