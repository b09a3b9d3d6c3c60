import { formatBytes, LIMITS } from "@/lib/limits";
import { nextTurn, SLICE_MS } from "@/lib/turns";
import { StepFailure } from "../failure";
import type { Host, Start } from "../host";
import type { Observed } from "../script";
import type { Attempt, Trace, Warning } from "../trace";
import { Mocks } from "./mocks";

export const runLimit = (message: string, hint: string) =>
  new StepFailure("LIMIT_EXCEEDED", message, { hint, runWide: true });

/** What a whole run shares, across its loops and the workflows that it calls. */
export class Run {
  readonly attempts: Attempt[] = [];
  readonly warnings: Warning[] = [];
  readonly simulated = new Set<number>();
  response: Trace["webhookResponse"] = null;
  responseUnverified = false;
  /** Writes that may or may not have arrived. No step around one is tried again. */
  unknownOutcomes = 0;
  heldBack = 0;
  /** How often the run has let the event loop turn. */
  turns = 0;
  readonly mocks: Mocks | undefined;
  readonly observed: Observed | undefined;
  /** What `now()` reads. */
  readonly now: number;
  private readonly warned = new Set<string>();
  private dataBytes = 0;
  private inputBytes = 0;
  private origin = performance.now();
  private sliceEnd = this.origin + SLICE_MS;

  constructor(
    readonly start: Start,
    readonly host: Host,
  ) {
    const { script } = start;
    this.now = script?.now ?? start.startedAt;
    if (script) this.observed = { writes: [] };
    if (script?.mocks.length) this.mocks = new Mocks(script.mocks);
  }

  /** Milliseconds since the run began. */
  clock(): number {
    return performance.now() - this.origin;
  }

  /** Counts time that a replay skips. */
  skip(ms: number): void {
    this.origin -= ms;
  }

  mustYield(): boolean {
    return performance.now() > this.sliceEnd;
  }

  async yield(): Promise<void> {
    await nextTurn(this.host.workspaceId);
    this.turns++;
    this.sliceEnd = performance.now() + SLICE_MS;
  }

  /** One warning for each `key`, however often a loop repeats it. */
  warn(stepNumber: number | null, code: string, key: string, message: () => string): void {
    const identity = `${stepNumber} ${code} ${key}`;
    if (this.warnings.length > LIMITS.warningsPerRun || this.warned.has(identity)) return;
    this.warned.add(identity);
    this.warnings.push(
      this.warnings.length < LIMITS.warningsPerRun
        ? { stepNumber, code, message: message() }
        : {
            stepNumber: null,
            code: "MORE_WARNINGS",
            message: `Only the first ${LIMITS.warningsPerRun} warnings are kept.`,
          },
    );
  }

  /** For what must be recorded whatever the total. The next step or output answers for it. */
  noteData(bytes: number): void {
    this.dataBytes += bytes;
  }

  countData(bytes: number): void {
    this.noteData(bytes);
    this.checkData();
  }

  checkData(): void {
    if (this.dataBytes <= LIMITS.runDataBytes) return;
    const message = `The run's outputs add up to more than the limit of ${formatBytes(LIMITS.runDataBytes)}.`;
    throw runLimit(message, "Keep only the fields and items that later steps need.");
  }

  /** Inputs only explain a trace, so past their limit they are left out and the run goes on. */
  hasRoomForInput(bytes: number): boolean {
    return (this.inputBytes += bytes) <= LIMITS.recordedInputBytes;
  }
}
