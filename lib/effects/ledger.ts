import type { Caller, Seat } from "@/lib/access/seat";
import type { FailureCode, FailureDetails } from "@/lib/engine/failure";
import type { EffectResult, WriteMode } from "@/lib/engine/host";
import type { Effect, TokenMeter } from "./driver";

export type JournalEntry = { ms: number } & (
  { result: EffectResult } | { failure: { code: FailureCode; message: string; details: FailureDetails } }
);

export interface Intent {
  effect: Effect;
  readsStore: boolean;
  /** An earlier call of the step took its credit. */
  paidFor?: boolean;
}

/** One run's durable side, as the gate needs it. */
export interface Ledger {
  readonly workspaceId: string;
  readonly runId: string | null;
  readonly mode: WriteMode;
  /** The run is no test. */
  readonly live?: boolean;
  /** The Error trigger's run that this one is, or descends from. */
  readonly handlerId?: string;
  readonly tokens: TokenMeter;
  /** Who started the run, as last read. It throws a StepFailure once they have lost their access. */
  seat(): Caller;
  /** What a resumed run did at this position before. Null: a write that was in flight. */
  recall(position: string): JournalEntry | null | undefined;
  /** Keeps an answer that cost nothing. It is committed with the next checkpoint, if there is one. */
  note(position: string, entry: JournalEntry): void;
  /**
   * The checkpoint before a real effect. It reads the seat afresh and hands it to `permit`, which may throw; then it
   * takes the credit and commits the intent. Once this resolves, the effect may be sent.
   */
  begin(position: string, intent: Intent, permit: (seat: Seat) => void): Promise<void>;
  /** The checkpoint after it. The credit goes back where nothing was sent. */
  end(position: string, entry: JournalEntry, sent: boolean): Promise<void>;
}
