// What stands in for the earlier steps when a test starts in the middle of a workflow.
import { inWorkspace } from "@/db/workspace";
import { StepFailure } from "@/lib/engine/failure";
import type { Seed, Start } from "@/lib/engine/host";
import type { Plan, PlannedStep } from "@/lib/engine/plan";
import { syntheticOutput } from "@/lib/engine/synthetic";
import { triggerOutput } from "@/lib/engine/trigger";
import { notFound, Refusal } from "@/lib/errors";
import type { Json, JsonObject } from "@/lib/json";
import { stepsBefore, stepsFrom } from "@/lib/workflows/graph";
import { restsOnSynthetic } from "./evidence";
import { latestOutputs, type Recorded, recordedIn, type Test } from "./history";
import type { Prepared } from "./launch";
import type { Run } from "./run";

const STEPS_NAMED = 10;

export function findStep(plan: Plan, stepNumber: number) {
  const planned = plan.steps.get(stepNumber);
  if (!planned) throw notFound("step", stepNumber, "get_workflow");
  return planned;
}

export function inputsMissing(steps: PlannedStep[], hint: string) {
  const named = steps.slice(0, STEPS_NAMED).map(({ step }) => `step ${step.step_number} (“${step.name.slice(0, 60)}”)`);
  const more = steps.length > STEPS_NAMED ? ` and ${steps.length - STEPS_NAMED} more` : "";
  return new Refusal(
    "TEST_INPUTS_MISSING",
    `Nothing ran, because there is no data for ${named.join(", ")}${more}.`,
    hint,
  );
}

/** The trigger's output for test data. */
export function shapeEvent(plan: Plan, data: Json | undefined) {
  try {
    return triggerOutput(plan, data === undefined ? undefined : { data });
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    throw new Refusal("INVALID_INPUT", error.message, error.details.hint ?? "Correct the trigger or its test data.");
  }
}

/** Gathers the seeds for a test that starts at `first`. The first source to offer a step's data wins. */
class Seeds {
  private readonly seeds = new Map<number, Seed>();
  private readStore = false;

  constructor(
    private readonly plan: Plan,
    private readonly first: PlannedStep,
    private readonly wanted: PlannedStep[],
  ) {}

  get lacking() {
    return this.wanted.filter(({ step }) => !this.seeds.has(step.step_number));
  }

  offer(source: Seed["source"], dataFor: (planned: PlannedStep) => Json | undefined) {
    for (const planned of this.lacking) {
      const [stepNumber, data] = [planned.step.step_number, dataFor(planned)];
      if (data === undefined) continue;
      const isEvent = planned === this.plan.trigger && source !== "synthetic";
      this.seeds.set(stepNumber, { stepNumber, source, output: isEvent ? shapeEvent(this.plan, data) : data });
    }
  }

  /** The loop or agent around the step supplies its item, which is not what testingData describes. */
  offerSamples({ pinnedOnly }: { pinnedOnly: boolean }) {
    this.offer("sample", (planned) =>
      planned !== this.first.owner && (planned.step.outputPinned || !pinnedOnly) ? planned.step.testingData : undefined,
    );
  }

  offerRecorded(found: Map<number, Recorded>, source: Seed["source"] = "history") {
    for (const [stepNumber, { output, executionId, readStore }] of found) {
      this.seeds.set(stepNumber, { stepNumber, source, executionId, output });
      this.readStore ||= readStore;
    }
  }

  async offerHistory(test: Test) {
    const { lacking } = this;
    if (lacking.length > 0)
      this.offerRecorded(
        await inWorkspace(test.seat.workspace.id, (tx) => latestOutputs(tx, test, lacking, this.first.owner)),
      );
  }

  prepared(kind: NonNullable<Start["partial"]>["kind"]): Prepared {
    const seeds = [...this.seeds.values()].sort((a, b) => a.stepNumber - b.stepNumber);
    return { partial: { kind, stepNumber: this.first.step.step_number, seeds }, readStore: this.readStore };
  }
}

const readsOf = ({ step, reads }: PlannedStep) => (step.outputPinned ? [] : reads);

/** For a test of one step: mock, history, sample, synthetic. A pin comes before history, since that is what it is for. */
export async function seedStep(test: Test, plan: Plan, first: PlannedStep, mocks: JsonObject, allowSynthetic: boolean) {
  const wanted = readsOf(first).map((number) => findStep(plan, number));
  const seeds = new Seeds(plan, first, wanted);
  seeds.offer("mock", ({ step }) => mocks[step.step_number]);
  seeds.offerSamples({ pinnedOnly: true });
  await seeds.offerHistory(test);
  seeds.offerSamples({ pinnedOnly: false });
  if (allowSynthetic)
    seeds.offer("synthetic", ({ step }) => syntheticOutput(plan, step.step_number, first.step.step_number));
  const { lacking } = seeds;
  if (lacking.length === 0) return seeds.prepared("only");
  throw inputsMissing(
    lacking,
    `Pass mockInputs, as in {"${lacking[0]?.step.step_number}": {…}} (for a repeater around the step, its list of items), ` +
      "test those steps first, give them testingData, or pass allowSyntheticInputs: true. " +
      (test.mode === "execute"
        ? "A preview's outputs are no history for a test in execute mode."
        : "A write that was only previewed has no output to take."),
  );
}

/** For a run from the middle: the named run or else the latest outputs, and pins. */
export async function seedFrom(test: Test, plan: Plan, first: PlannedStep, hasEvent: boolean, source: Run | undefined) {
  const ahead = stepsFrom(plan, first.step.step_number);
  const needed = new Set([...ahead].flatMap((number) => readsOf(findStep(plan, number))));
  const wanted = [...new Set([...stepsBefore(plan, first.step.step_number), ...needed])]
    .filter((number) => !ahead.has(number))
    .map((number) => findStep(plan, number))
    .filter((planned) => !(hasEvent && planned === plan.trigger));
  const seeds = new Seeds(plan, first, wanted);
  if (source)
    seeds.offerRecorded(
      recordedIn(source, wanted, first.owner),
      restsOnSynthetic(source.start) ? "synthetic" : "history",
    );
  seeds.offerSamples({ pinnedOnly: true });
  if (!source) await seeds.offerHistory(test);
  seeds.offerSamples({ pinnedOnly: false });

  // A branch that the source passed over on its way to this step stays without output, as it was there.
  const cameHere = source?.trace?.steps.some(
    ({ stepNumber, workflowId }) => !workflowId && stepNumber === first.step.step_number,
  );
  const ruledOut = new Set(cameHere ? source?.trace?.unreachedSteps : []);
  const lacking = seeds.lacking.filter(({ step }) => needed.has(step.step_number) && !ruledOut.has(step.step_number));
  if (lacking.length === 0) return seeds.prepared("from");
  throw inputsMissing(
    lacking,
    "Pass the sourceExecutionId of a run in which they really ran, pin their testingData, or start from an earlier step. " +
      "mockTriggerData supplies the trigger.",
  );
}
