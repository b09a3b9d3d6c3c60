import { Parked, StepFailure } from "@/lib/engine/failure";
import type { Run } from "./run";

/** Where the journal of a failed run lists the positions that a retry calls again. */
export const FAILED_AT = "failed at";

/** Its journal is kept, so that a retry knows what was done. */
export const keepsJournal = ({ status, mode, kind }: Pick<Run, "status" | "mode" | "kind">) =>
  (status === "failed" || status === "timeout") && mode === "execute" && (kind === "live" || kind === "workflow_test");

/** A position without its try and its order in that try. */
const placeOf = (position = "") => position.replace(/\.\d+\.\d+$/, "");

/** The calls of one step that have failed since anything last succeeded. Making just these again repeats nothing. */
export class LastFailures {
  private positions: string[] = [];
  private error: unknown;

  succeeded() {
    if (this.positions.length > 0) this.positions = [];
  }

  failed(position: string, error: unknown) {
    if (error instanceof Parked) return;
    if (placeOf(this.positions[0]) !== placeOf(position)) this.positions = [];
    this.positions.push(position);
    this.error = error;
  }

  /** None where the run went past them, under onError "continue", and ended for another reason. */
  behind({ failure }: Pick<Run, "failure">) {
    const { error } = this;
    const isCause =
      !(error instanceof StepFailure) || (failure?.code === error.code && failure.message.includes(error.message));
    return isCause ? this.positions : [];
  }
}
