import type { MessagePort } from "node:worker_threads";
import { createInterpreter } from "./interpreter";
import { type Batch, type BatchOutcomes, type Job, SLICE_MS } from "./protocol";

// QuickJS asks this thread's Date for the local zone. Code gives the same result on any server, so that zone is UTC.
Date.prototype.getTimezoneOffset = () => 0;

let interpreter = await createInterpreter();

/** Runs a job until it ends or its thread is stopped. */
export async function runToEnd({ job, printer }: { job: Job; printer: MessagePort }) {
  const outcome = interpreter.run(job, Infinity, (line) => printer.postMessage(line));
  if (!interpreter.usable) interpreter = await createInterpreter();
  return outcome;
}

/** Runs jobs until a slice of time is used up, and leaves the rest. */
export default async function runBatch({ jobs, progress }: Batch): Promise<BatchOutcomes> {
  const outcomes: BatchOutcomes = [];
  const deadline = performance.now() + SLICE_MS;
  for (const job of jobs) {
    Atomics.store(progress, 0, outcomes.length);
    outcomes.push(interpreter.run(job, SLICE_MS));
    if (!interpreter.usable || performance.now() > deadline) break;
  }
  Atomics.store(progress, 0, -1);
  if (!interpreter.usable) interpreter = await createInterpreter();
  return outcomes;
}
