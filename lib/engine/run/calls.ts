import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { StepFailure } from "../failure";
import type { Context } from "./context";
import { Invocation, topFrame, type Frame } from "./frame";
import { noteDoubt } from "./observe";
import { runLimit } from "./run";
import { runSteps, runWorkflow } from "./schedule";

/**
 * A retry takes up the pass that failed, with its outputs and globals, because starting over would send its writes
 * again. An agent's tools are left out: whether to call one again is the model's choice.
 */
function takeUp(context: Context, fresh: Frame): Frame {
  if (context.planned.kind.tools) return fresh;
  const latest = context.acrossAttempts(() => ({ frame: fresh }));
  if (latest.frame.iterPath !== fresh.iterPath) latest.frame = fresh;
  return Object.assign(latest.frame, { signal: fresh.signal });
}

/** The same in every attempt: a replay meets no timeouts, so it may reach a write in an earlier attempt than the run did. */
function positionOfPass(context: Context, index: number): string {
  const { frame, planned, itemIndex = "" } = context;
  if (planned.kind.tools) return `${context.nextPosition()}/`;
  return `${frame.position}${planned.step.step_number}.${itemIndex}.${index}/`;
}

const TOOL_DOUBT = "let a model go on from a tool's placeholder";

async function runBody(context: Context, entries: readonly number[], iterPath: string, item: Json, index: number) {
  const { frame: outer, scope, signal } = context;
  const frame: Frame = {
    invocation: outer.invocation,
    results: new Map(),
    outer,
    iterPath,
    position: positionOfPass(context, index),
    signal,
    current: { item, index, unverified: scope.unverified },
  };
  return runSteps(takeUp(context, frame), context.planned.body, entries);
}

/** "5>", with the index of the forEach item and of an agent's call where there are such: "5[2][0]>". */
function callPath(context: Context): string {
  const { frame, planned, itemIndex } = context;
  const item = itemIndex === undefined ? "" : `[${itemIndex}]`;
  const call = context.subcalls++;
  return `${frame.iterPath}${planned.step.step_number}${item}${planned.kind.tools || call > 0 ? `[${call}]` : ""}>`;
}

export async function iterate(context: Context, item: Json, index: number): Promise<Json> {
  const { step, kind } = context.planned;
  const entries = step.branches?.find(({ id }) => id === kind.loopBranch)?.next ?? [];
  const iterPath = `${context.frame.iterPath}${step.step_number}[${index}]`;
  const last = await runBody(context, entries, iterPath, item, index);
  // The output rests on a placeholder, but the items still to come do not.
  if (last?.unverified) context.passesOnPlaceholder = true;
  return last?.value ?? null;
}

export async function callTool(context: Context, stepNumber: number, args: Json): Promise<Json> {
  if (!context.planned.tools.includes(stepNumber)) {
    throw new StepFailure("NOT_FOUND", `Step ${stepNumber} is not one of this step's tools.`);
  }
  const index = context.subcalls;
  const result = await runBody(context, [stepNumber], callPath(context), args, index);
  if (result?.unverified) noteDoubt(context, TOOL_DOUBT);
  return context.scope.read(result) ?? null;
}

export async function callWorkflow(context: Context, workflowId: string, input: Json): Promise<Json> {
  const { run, scope, signal, step } = context;
  const { caller } = context.frame.invocation;
  const depth = (caller?.depth ?? 0) + 1;
  if (depth > LIMITS.subflowDepth) {
    const message = `Workflows call each other deeper than the limit of ${LIMITS.subflowDepth}.`;
    throw runLimit(message, "Check for a workflow that calls itself, directly or through another.");
  }
  const [position, iterPath] = [positionOfPass(context, context.subcalls), callPath(context)];
  const plan = await run.host.loadWorkflow(workflowId);
  const stepNumber = caller?.stepNumber ?? step.step_number;
  const invocation = new Invocation(
    run,
    plan,
    { data: input },
    { workflowId, stepNumber, depth, unverified: scope.unverified },
  );
  try {
    const result = await runWorkflow(takeUp(context, topFrame(invocation, signal, iterPath, position)));
    if (result?.unverified) context.passesOnPlaceholder = true;
    if (result?.unverified && context.planned.kind.tools) noteDoubt(context, TOOL_DOUBT);
    return result?.value ?? null;
  } catch (error) {
    if (!(error instanceof StepFailure) || signal.aborted) throw error;
    // The number of a step in another workflow would mislead the caller's reader, so it moves into the message.
    const { stepNumber: inner, ...details } = error.details;
    const where = `In "${plan.definition.name}"${inner === undefined ? "" : `, step ${inner}`}: `;
    throw new StepFailure(error.code, error.message.startsWith(where) ? error.message : where + error.message, details);
  }
}
