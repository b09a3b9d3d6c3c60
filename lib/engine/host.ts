import type { Json, JsonObject } from "@/lib/json";
import type { Plan } from "./plan";
import type { Script } from "./script";
import type { Attempt, Warning } from "./trace";

export type WriteMode = "preview" | "execute";

export interface SecretRef {
  root: "secret" | "key";
  name: string;
}

/** The one way out of the engine. The host's gate decides what becomes of it. */
export interface EffectRequest {
  /** Names a driver in lib/effects/drivers. */
  driver: string;
  /** Resolved and checked, with each secret standing as `[secret:NAME]`. */
  params: JsonObject;
  /** The secrets that the step's own templates name. */
  secrets: readonly SecretRef[];
  /** Resolves the params again with the real values. Data that looks like a marker is never touched. */
  reveal(valueOf: (ref: SecretRef) => string): JsonObject;
  /**
   * Unique in the run and the same each time that the run is replayed: subflow, iteration, step, item, attempt and
   * the call's order in that attempt. A resumed run starts over, and the host answers from its journal by position.
   */
  position: string;
  stepNumber: number;
  /** Aborts on the step's timeout (the reason is then a StepFailure) and on cancellation. */
  signal: AbortSignal;
}

export interface EffectResult {
  output: Json;
  /** The gate held a write back, and `output` is `{preview, effect, resolvedParameters}`. */
  previewed?: boolean;
  warnings?: Omit<Warning, "stepNumber">[];
  logs?: string[];
  /** Set on an answer from the journal: how long the call took when it was made. */
  replayedMs?: number;
}

export interface Host {
  /** Whose share of the thread the run uses. */
  workspaceId: string;
  /** Cancels the run. */
  signal: AbortSignal;
  /** Rejects with a StepFailure, with Parked, or with the signal's reason. */
  perform(request: EffectRequest): Promise<EffectResult>;
  /** The workflow that a subflow step or an agent's tool calls. Rejects with a StepFailure where it may not. */
  loadWorkflow(workflowId: string): Promise<Plan>;
  /** Called as each attempt starts, for progress. */
  onStart?(attempt: Attempt): void;
  /** Called with the run's webhook response, as soon as a step sets it. */
  onResponse?(response: { status: number; body: Json }): void;
  /** Called as each attempt ends. */
  onAttempt?(attempt: Attempt): void;
}

export const INPUT_SOURCES = ["mock", "history", "sample", "synthetic"] as const;

/** An earlier step's output, supplied in place of running it. */
export interface Seed {
  stepNumber: number;
  output: Json;
  source?: (typeof INPUT_SOURCES)[number];
  /** The run that recorded it. */
  executionId?: string;
}

/** All that decides a run besides its workflow and its effects. It is stored, so that the run can be replayed. */
export interface Start {
  mode: WriteMode;
  /** Epoch milliseconds. `now()` in a template reads this, so that a replay computes the same. */
  startedAt: number;
  /** Whether `outputPinned` steps yield their `testingData`. */
  usePins: boolean;
  /**
   * Test data, which the trigger's kind shapes into its output, or an output exactly as an earlier run recorded it.
   * Absent: the trigger's `testingData`, or an empty event.
   */
  trigger?: { data: Json } | { recorded: Json };
  /** Absent: the whole workflow. `from`: this step and what follows it. `only`: this step, on at most three items. */
  partial?: { kind: "from" | "only"; stepNumber: number; seeds: Seed[] };
  /** By workflow ID, the only revisions that it may call: those whose writes its starter agreed to. */
  calledRevisions?: Record<string, number>;
  /** Set for a test case. */
  script?: Script;
}
