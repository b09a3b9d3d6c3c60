import { and, eq, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { journal, runs } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import { may } from "@/lib/access/permissions";
import { requireUnpaused } from "@/lib/access/safeguards";
import type { Caller, Seat } from "@/lib/access/seat";
import { recordRefusal } from "@/lib/activity/refusals";
import type { TokenMeter } from "@/lib/effects/driver";
import type { Intent, JournalEntry, Ledger } from "@/lib/effects/ledger";
import { type FailureCode, REFUSALS, StepFailure } from "@/lib/engine/failure";
import type { Failure } from "@/lib/engine/trace";
import { Refusal, safeguardsUnavailable } from "@/lib/errors";
import { log } from "@/lib/log";
import { handlerBehind } from "@/lib/triggers/lineage";
import { FAILED_AT, LastFailures } from "./last-failures";
import { LeaseLost, Stopped } from "./lease";
import { isRun, type Run } from "./run";
import { starterOf } from "./starter";
import { tokenMeter } from "./tokens";
import { addUsage, spendCredit } from "./usage";

export type Journal = ReadonlyMap<string, JournalEntry | null>;

const ROWS_PER_INSERT = 1000;

export const asFailure = ({ code, message, hint }: Refusal) => new StepFailure(code as FailureCode, message, { hint });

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
  private unsaved = new Map<string, JournalEntry | null>();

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
    const cost = this.mode === "execute" && !paidFor ? 1 : 0;
    try {
      await this.checkpoint(cost, async (tx, { stopReason }) => {
        if (stopReason || Date.now() >= this.run.deadline.getTime()) this.abort(new Stopped(stopReason ?? "timeout"));
        // No safeguard binds a trigger, so there is nothing of it to read again.
        if (this.run.door !== "trigger") this.starter = await starterOf(tx, this.run);
        const seat = this.seat();
        requireUnpaused(seat, this.mode);
        permit(seat);
        if (cost) await spendCredit(tx, seat);
        if (readsStore && !this.readStore) await tx.update(runs).set({ readStore: true }).where(isRun(this.run));
        // Only a write is unsafe to repeat, so only its intent is kept.
        if (effect === "write") this.unsaved.set(position, null);
      });
      this.readStore ||= readsStore;
    } catch (error) {
      this.unsaved.delete(position);
      this.controller.signal.throwIfAborted();
      if (error instanceof StepFailure) throw error;
      if (error instanceof Refusal) throw asFailure(error);
      log.error({ err: error }, "A checkpoint failed.");
      throw asFailure(safeguardsUnavailable());
    }
  }

  async end(position: string, entry: JournalEntry, sent: boolean) {
    this.note(position, entry);
    const refund = this.mode === "execute" && !sent ? 1 : 0;
    try {
      await this.checkpoint(-refund, async (tx) => {
        if (refund) await addUsage(tx, this.seat(), { stepCredits: -refund });
      });
    } catch (error) {
      this.controller.signal.throwIfAborted();
      // The effect has happened, so the run goes on. Its answer is saved with the next checkpoint.
      log.error({ err: error }, "A checkpoint failed.");
    }
  }

  /** Saves all that the run has learned, before it parks. */
  save() {
    return this.checkpoint(0, () => Promise.resolve());
  }

  /** Saves what a retry needs, before the run ends as a failure. */
  async saveForRetry(ended: Run) {
    if (!this.journaled && this.unsaved.size === 0) return;
    this.note(FAILED_AT, { ms: 0, result: { output: this.lastFailures.behind(ended) } });
    await this.save();
  }

  /** One transaction that proves the lease, does `work`, and saves what the journal lacks. */
  private async checkpoint(credits: number, work: (tx: Transaction, state: Pick<Run, "stopReason">) => Promise<void>) {
    const { workspaceId, id: runId, leaseId } = this.run;
    await inWorkspace(workspaceId, async (tx) => {
      const [state] = await tx
        .update(runs)
        .set({ credits: this.credits + credits })
        .where(and(isRun(this.run), eq(runs.leaseId, leaseId as string)))
        .returning({ stopReason: runs.stopReason });
      await work(tx, state ?? this.abort(new LeaseLost()));
      const rows = [...this.unsaved].map(([position, entry]) => ({ workspaceId, runId, position, entry }));
      for (let from = 0; from < rows.length; from += ROWS_PER_INSERT) {
        this.journaled = true;
        await tx
          .insert(journal)
          .values(rows.slice(from, from + ROWS_PER_INSERT))
          .onConflictDoUpdate({
            target: [journal.workspaceId, journal.runId, journal.position],
            set: { entry: sql`excluded.entry` },
          });
      }
    });
    this.credits += credits;
    this.unsaved.clear();
  }

  private abort(reason: Error): never {
    this.controller.abort(reason);
    throw this.controller.signal.reason;
  }
}
