import type { Step } from "../definition";
import type { Attempt } from "../trace";
import type { Context } from "./context";
import type { Frame } from "./frame";

const toMicrosecond = (ms: number) => Math.round(ms * 1000) / 1000;

/** Takes the attempt's place in the trace as it starts, so that a repeater comes before the steps that it runs. */
export function openRecord({ invocation, iterPath }: Frame, step: Step, attempt: number): Attempt {
  const { run, caller } = invocation;
  const record: Attempt = {
    stepNumber: step.step_number,
    name: step.name,
    key: step.key,
    status: "cancelled",
    attempt,
    iterPath,
    startedMs: toMicrosecond(run.clock()),
    durationMs: 0,
    output: null,
    outputBytes: 0,
  };
  if (caller) record.workflowId = caller.workflowId;
  run.attempts.push(record);
  run.host.onStart?.(record);
  return record;
}

export function closeRecord(context: Context, record: Attempt, status: Attempt["status"]): void {
  const { run, inputs, logs } = context;
  context.stopClock();
  record.status = status;
  if (!record.pinned) record.durationMs = Math.max(0, toMicrosecond(run.clock() - record.startedMs));
  // A preview's output holds the params already.
  if (inputs && !record.previewed) record.input = context.planned.forEach ? inputs : inputs[0];
  if (context.mocked) record.mocked = true;
  if (logs) record.logs = logs;
  run.host.onAttempt?.(record);
}
