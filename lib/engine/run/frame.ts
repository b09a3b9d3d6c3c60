import type { Json } from "@/lib/json";
import { formatBytes, LIMITS } from "@/lib/limits";
import type { Step } from "../definition";
import type { Start } from "../host";
import type { Plan } from "../plan";
import type { Context } from "./context";
import { runLimit, type Run } from "./run";

export interface Result {
  /** As the trace shows it. */
  output: Json;
  /** As later steps read it: for a previewed step, its testingData or a placeholder. */
  value: Json;
  bytes: number;
  unverified: boolean;
  next: readonly number[];
}

/** One workflow at work: the run's own, or one that a step called. */
export class Invocation {
  readonly globals = new Map<string, Result>();
  private globalsBytes = 0;

  constructor(
    readonly run: Run,
    readonly plan: Plan,
    readonly event: Start["trigger"],
    /** `stepNumber` is the step of the run's own workflow that all this happens under. */
    readonly caller?: { workflowId: string; stepNumber: number; depth: number; unverified: boolean },
  ) {}

  saveGlobal(name: string, result: Result): void {
    this.globalsBytes += result.bytes - (this.globals.get(name)?.bytes ?? 0);
    this.globals.set(name, result);
    if (this.globalsBytes <= LIMITS.globalsBytes) return;
    const message = `The globals add up to more than the limit of ${formatBytes(LIMITS.globalsBytes)}.`;
    throw runLimit(message, "Read large outputs by their step number, without saveAs.");
  }

  warn(step: Step | undefined, code: string, key: string, message: () => string): void {
    const { run, caller, plan } = this;
    if (!caller) return run.warn(step?.step_number ?? null, code, key, message);
    const where = `In "${plan.definition.name}"${step ? `, step ${step.step_number}` : ""}`;
    run.warn(caller.stepNumber, code, `${where} ${key}`, () => `${where}: ${message()}`);
  }

  markSimulated(step: Step): void {
    this.run.simulated.add(this.caller?.stepNumber ?? step.step_number);
  }
}

/** One pass over a list of steps: a workflow's top level, an iteration, or a call of a tool. */
export interface Frame {
  invocation: Invocation;
  results: Map<number, Result>;
  /** Where the outputs of the steps around a loop or a tool are. */
  outer?: Frame;
  iterPath: string;
  position: string;
  signal: AbortSignal;
  current?: { item: Json; index: number; unverified: boolean };
  /** A test of one step. */
  alone?: boolean;
  /** What the latest attempt left for a retry. A frame's steps run one at a time, so one place is enough. */
  kept?: { by: Context; itemIndex: number | undefined; value: unknown };
  /** The latest attempt that failed. Another try at its step goes on from there. */
  unfinished?: Context;
}

export const topFrame = (invocation: Invocation, signal: AbortSignal, iterPath = "", position = ""): Frame => ({
  invocation,
  results: new Map(),
  iterPath,
  position,
  signal,
});

export function keep(frame: Frame, step: Step, result: Result): Result {
  frame.results.set(step.step_number, result);
  if (step.saveAs !== undefined) frame.invocation.saveGlobal(step.saveAs, result);
  return result;
}
