import { may } from "@/lib/access/permissions";
import { requireUnpaused } from "@/lib/access/safeguards";
import { type Caller, type Seat, seatNow } from "@/lib/access/seat";
import { recordRefusal } from "@/lib/activity/refusals";
import type { TokenMeter } from "@/lib/effects/driver";
import type { Intent, JournalEntry, Ledger } from "@/lib/effects/ledger";
import { type FailureCode, REFUSALS, StepFailure } from "@/lib/engine/failure";
import type { Failure } from "@/lib/engine/trace";
import { Refusal, safeguardsUnavailable } from "@/lib/errors";
import { log } from "@/lib/log";
import { handlerBehind } from "@/lib/triggers/lineage";
import { type Checkpoint, type Journal, saveCheckpoint } from "./checkpoint";
import { FAILED_AT, keepsJournal, LastFailures } from "./last-failures";
import { LeaseLost, Stopped } from "./lease";
import type { Run } from "./run";
import { hasEnded } from "./status";
import { tokenMeter } from "./tokens";

export const asFailure = ({ code, message, hint }: Refusal) => new StepFailure(code as FailureCode, message, { hint });

/** Whatever stops the checkpoint before an effect stops the effect. */
export function failureToBegin(error: unknown) {
  if (error instanceof StepFailure) return error;
  if (!(error instanceof Refusal)) log.error({ err: error }, "A checkpoint failed.");
  return asFailure(error instanceof Refusal ? error : safeguardsUnavailable());
}

/** Checkpoints, credits and the safeguards for one run, for as long as this process holds its lease. */
export class RunLedger implements Ledger {
  readonly workspaceId;
  readonly runId;
  readonly mode;
  readonly live;
  readonly handlerId;
  readonly lastFailures = new LastFailures();
  credits;
  readStore;
  /** Whether the database holds journal rows, which go when the run ends unless it can be retried. */
  journaled;
  /** An admin has let this one run use secrets. */
  secretsApproved = false;
  private readonly firstSeat;
  /** The last checkpoint failed, so the database may hold another cost than this does. */
  private unsure = false;
  private readonly unsaved = new Map<string, JournalEntry | null>();

  constructor(
    private readonly run: Run,
    private starter: Seat | undefined,
    private readonly controller: AbortController,
    private readonly recalled?: Journal,
  ) {
    this.workspaceId = run.workspaceId;
    this.firstSeat = starter;
    this.runId = run.id;
    this.mode = run.mode;
    this.live = run.kind === "live";
    this.handlerId = handlerBehind(run);
    this.readStore = run.readStore;
    this.credits = run.credits;
    this.journaled = recalled !== undefined;
  }

  get tokens(): TokenMeter {
    return tokenMeter(this.workspaceId, () => this.seat());
  }

  private callerAt(seat: Seat): Caller {
    const { door, address, actor } = this.run;
    return { ...seat, door, address, client: actor.client };
  }

  /** A step that a safeguard stopped is a refusal like any other, so it is logged. */
  async logRefusal({ stepNumber, code, message, hint = "" }: Failure, workflowName: string) {
    const seat = this.starter ?? this.firstSeat;
    if (!seat || !REFUSALS.has(code)) return;
    const target = { type: "run", id: this.run.id, name: workflowName };
    const attempted = {
      action: "steps.executed",
      tool: this.run.tool,
      attempt: `run step ${stepNumber} of “${workflowName}”`,
      target,
    } as const;
    await recordRefusal(this.callerAt(seat), attempted, { code, message, hint });
  }

  seat(): Caller {
    if (this.starter && may(this.starter, "test")) {
      const caller = this.callerAt(this.starter);
      if (caller.connection && this.secretsApproved) caller.connection = { ...caller.connection, allowSecrets: true };
      return caller;
    }
    throw new StepFailure(
      "PERMISSION_DENIED",
      "Whoever started this run may no longer run tests here, so it went no further.",
    );
  }

  recall(position: string) {
    const entry = this.recalled?.get(position);
    // A run that was cancelled while nobody drove it replays what it had done, and goes no further.
    return entry === undefined && this.run.stopReason ? this.abort(new Stopped(this.run.stopReason)) : entry;
  }

  note(position: string, entry: JournalEntry) {
    this.unsaved.set(position, entry);
  }

  async begin(position: string, { effect, readsStore, paidFor }: Intent, permit: (seat: Seat) => void) {
    try {
      if (Date.now() >= this.run.deadline.getTime()) this.abort(new Stopped("timeout"));
      const payer = await this.permitted(permit);
      // Only a write is unsafe to repeat, so only its intent is kept.
      if (effect === "write") this.unsaved.set(position, null);
      const credits = this.credits + (this.mode === "execute" && !paidFor ? 1 : 0);
      const readStore = this.readStore || readsStore;
      await this.checkpoint({ credits, readStore, beforeEffect: true, payer });
      [this.credits, this.readStore] = [credits, readStore];
    } catch (error) {
      this.unsaved.delete(position);
      this.controller.signal.throwIfAborted();
      throw failureToBegin(error);
    }
  }

  /** The seat as it stands now, if it may make the effect. */
  private async permitted(permit: (seat: Seat) => void) {
    // No safeguard binds a trigger, so there is nothing of it to read again.
    if (this.run.door !== "trigger") this.starter = await seatNow(this.run);
    try {
      const seat = this.seat();
      requireUnpaused(seat, this.mode);
      permit(seat);
      return seat;
    } catch (refusal) {
      // Stop all both pauses and cancels, and such a run ends as cancelled.
      await this.checkpoint({ beforeEffect: true });
      throw refusal;
    }
  }

  async end(position: string, entry: JournalEntry, sent: boolean) {
    this.note(position, entry);
    if (this.mode === "execute" && !sent) this.credits--;
    try {
      await this.checkpoint();
    } catch (error) {
      this.controller.signal.throwIfAborted();
      // The effect has happened, so the run goes on. Its answer is saved with the next checkpoint.
      log.error({ err: error }, "A checkpoint failed.");
    }
  }

  /** Saves what outlasts this process's hold on the run: all that a parked one has learned, or what a retry needs. */
  async close(ended: Run) {
    const forRetry = hasEnded(ended.status) && keepsJournal(ended) && (this.journaled || this.unsaved.size > 0);
    if (forRetry) this.note(FAILED_AT, { ms: 0, result: { output: this.lastFailures.behind(ended) } });
    if (forRetry || this.unsure || !hasEnded(ended.status)) await this.checkpoint();
  }

  private async checkpoint(changes?: Partial<Checkpoint>) {
    const { credits, readStore, unsaved: entries } = this;
    this.journaled ||= entries.size > 0;
    this.unsure = true;
    await saveCheckpoint(this.run, { credits, readStore, entries, ...changes }).catch((error: unknown) => {
      if (error instanceof LeaseLost || error instanceof Stopped) this.controller.abort(error);
      throw error;
    });
    this.unsure = false;
    entries.clear();
  }

  private abort(reason: Error): never {
    this.controller.abort(reason);
    throw this.controller.signal.reason;
  }
}
