import type { Json } from "@/lib/json";
import { StepFailure } from "../failure";
import type { Seed, Start } from "../host";
import type { PlannedStep } from "../plan";
import { measure } from "../size";
import { triggerOutput } from "../trigger";
import { keep, type Frame, type Result } from "./frame";
import { openRecord } from "./record";
import { finalResult, requireRunnable, runSteps } from "./schedule";

type Partial = NonNullable<Start["partial"]>;

function plant(frame: Frame, { step }: PlannedStep, output: Json): void {
  const { invocation } = frame;
  const bytes = measure(output, `The data for step ${step.step_number}`);
  invocation.run.countData(bytes);
  invocation.markSimulated(step);
  keep(frame, step, { output, value: output, bytes, unverified: false, next: [] });
  if (frame.alone) return;
  Object.assign(openRecord(frame, step, 1), { status: "succeeded", output, outputBytes: bytes, pinned: true });
}

/** For a step inside a repeater, the repeater's seed is its items (the first is used) or one item. */
function currentItem({ owner }: PlannedStep, seeds: Seed[]): Frame["current"] {
  const seed = seeds.find(({ stepNumber }) => stepNumber === owner?.step.step_number)?.output;
  const item = owner?.kind.loopBranch && Array.isArray(seed) ? seed[0] : seed;
  return item === undefined ? undefined : { item, index: 0, unverified: false };
}

/** Runs one step, or a step and what follows it, on the outputs that are supplied for the earlier ones. */
export async function runPartial(frame: Frame, { kind, stepNumber, seeds }: Partial): Promise<Result | undefined> {
  const { plan, event, run } = frame.invocation;
  const trigger = requireRunnable(plan);
  const first = plan.steps.get(stepNumber);
  if (!first) throw new StepFailure("NOT_FOUND", `The workflow has no step ${stepNumber}.`);
  frame.alone = kind === "only";
  frame.current = currentItem(first, seeds);

  const outputs = new Map<number, Json>();
  if (event) outputs.set(trigger.step.step_number, triggerOutput(plan, event, run.start.startedAt));
  for (const seed of seeds) outputs.set(seed.stepNumber, seed.output);
  outputs.delete(stepNumber);
  // In running order, so that the later of two steps that save one global wins.
  const inOrder = (steps: PlannedStep[]): PlannedStep[] =>
    steps.flatMap((planned) => [planned, ...inOrder(planned.body)]);
  for (const planned of inOrder(plan.order)) {
    const output = outputs.get(planned.step.step_number);
    if (output !== undefined) plant(frame, planned, output);
  }

  const last = await runSteps(frame, frame.alone ? [first] : (first.owner?.body ?? plan.order), [stepNumber]);
  return frame.alone || first.owner ? last : finalResult(frame, last);
}
