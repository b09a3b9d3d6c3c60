import { inWorkspace } from "@/db/workspace";
import type { Caller } from "@/lib/access/seat";
import { record } from "@/lib/activity/record";
import { StepFailure } from "@/lib/engine/failure";
import type { Seed } from "@/lib/engine/host";
import type { Plan, PlannedStep } from "@/lib/engine/plan";
import { errorOf } from "@/lib/engine/run/recover";
import type { StepError, Warning } from "@/lib/engine/trace";
import { triggerInput } from "@/lib/engine/trigger";
import { Refusal } from "@/lib/errors";
import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { findWorkflow, type Workflow, workflowTarget } from "@/lib/workflows/find";
import { checkForSave, saveDraft, WORKFLOW_UPDATED } from "@/lib/workflows/save";
import { requireTestable } from "./admit";
import { fetchEvents, requirePolling } from "./fetch-events";
import { latestOutputs } from "./history";
import { inputsMissing, shapeEvent } from "./inputs";
import { errorEventOf, findSourceRun, startsOnErrors } from "./source-runs";

interface TriggerTest {
  caller: Caller;
  tool: string;
  workflow: Workflow;
  plan: Plan;
  trigger: PlannedStep;
  mock: Json | undefined;
  fetchSample?: boolean;
  saveAsTestingData?: boolean;
  sourceExecutionId?: string;
  allowSyntheticInputs: boolean;
}

export interface TriggerResult extends Omit<Seed, "stepNumber"> {
  warnings: Warning[];
  error?: StepError;
  sampleEvents?: Json[];
  /** The draft that saved the newest event. */
  savedRevision?: number;
}

const logTest = ({ caller, tool, workflow }: TriggerTest, did: string) =>
  inWorkspace(workflow.workspaceId, (tx) =>
    record(tx, caller, {
      action: "triggers.tested",
      tool,
      summary: `${did} “${workflow.name}”`,
      target: workflowTarget(workflow),
    }),
  );

/** Resolves to what was saved, or to why there is none. */
async function saveSample({ caller, tool, workflow, plan, trigger }: TriggerTest, testingData: Json) {
  if (trigger.step.testingData !== undefined)
    return "The trigger has testingData already. update_workflow can replace it.";
  const old = plan.definition;
  const next = {
    ...old,
    steps: old.steps.map((step) => (step.step_number === trigger.step.step_number ? { ...step, testingData } : step)),
  };
  checkForSave(next);
  return inWorkspace(workflow.workspaceId, async (tx) => {
    const newest = await findWorkflow(tx, caller, workflow.id, { lock: true });
    if (newest.revision !== workflow.revision) return "The workflow was edited while the sample was fetched.";
    const { entry, ...saved } = await saveDraft(tx, caller, newest, old, next);
    await record(tx, caller, { ...entry, action: WORKFLOW_UPDATED, tool });
    return saved;
  });
}

async function sample(test: TriggerTest): Promise<TriggerResult> {
  const { caller, plan, trigger } = test;
  requirePolling(plan, "fetchSample");
  await logTest(test, "fetched sample events for");
  try {
    const { events, warnings } = await fetchEvents(caller, plan, LIMITS.sampleEvents);
    const warn = (code: string, message: string) =>
      warnings.push({ stepNumber: trigger.step.step_number, code, message });
    const [newest] = events;
    if (newest === undefined) warn("NO_EVENTS", "The trigger found no event.");
    const saved = test.saveAsTestingData && newest !== undefined ? await saveSample(test, newest) : undefined;
    if (typeof saved === "string") warn("SAMPLE_NOT_SAVED", saved);
    else for (const sentence of saved?.disarmed ?? []) warn("PLAN_DISARMED", sentence);
    const sampleEvents = events.map((event) => shapeEvent(plan, event));
    return {
      output: sampleEvents[0] ?? null,
      sampleEvents,
      warnings,
      savedRevision: typeof saved === "object" ? saved.revision : undefined,
    };
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    return { output: null, warnings: [], error: errorOf(error) };
  }
}

async function knownEvent(test: TriggerTest): Promise<Omit<Seed, "stepNumber">> {
  const { caller, workflow, plan, trigger, mock, sourceExecutionId: executionId } = test;
  const { step_number: stepNumber, testingData } = trigger.step;
  if (executionId) {
    if (!startsOnErrors(plan))
      throw new Refusal(
        "INVALID_INPUT",
        "sourceExecutionId: Only an Error trigger takes it.",
        "Pass mockInputs instead.",
      );
    return {
      source: "history",
      executionId,
      output: errorEventOf(await findSourceRun(caller, executionId), workflow.id),
    };
  }
  if (mock !== undefined) return { source: "mock", output: shapeEvent(plan, mock) };
  if (testingData !== undefined) return { source: "sample", output: shapeEvent(plan, testingData) };
  const history = await inWorkspace(workflow.workspaceId, (tx) =>
    latestOutputs(tx, { seat: caller, workflowId: workflow.id, mode: "preview" }, [trigger]),
  );
  const latest = history.get(stepNumber);
  if (latest) return { source: "history", executionId: latest.executionId, output: latest.output };
  if (test.allowSyntheticInputs) return { source: "synthetic", output: shapeEvent(plan, undefined) };
  throw inputsMissing(
    [trigger],
    `Pass mockInputs, as in {"${stepNumber}": {…}}, give the trigger testingData, or pass allowSyntheticInputs: true for an ` +
      "empty event. A polling trigger takes fetchSample, and an Error trigger sourceExecutionId.",
  );
}

/** Shows what a trigger gives to the steps after it. No run starts and nothing is billable, so the pause does not apply. */
export async function testTrigger(test: TriggerTest): Promise<TriggerResult> {
  const { caller, workflow, plan, mock, fetchSample, sourceExecutionId } = test;
  await requireTestable(caller, workflow, plan, "preview");
  if ([mock !== undefined, fetchSample, sourceExecutionId].filter(Boolean).length > 1) {
    const message = "mockInputs, fetchSample and sourceExecutionId each supply the trigger's event.";
    throw new Refusal("INVALID_INPUT", message, "Pass only one of them.");
  }
  if (fetchSample) return sample(test);
  const event = await knownEvent(test);
  await logTest(test, "tested the trigger of");
  const fault = plan.checkInput?.(triggerInput(plan, event.output));
  const error = fault
    ? { code: "INVALID_INPUT", message: `The input does not fit the workflow's schema: ${fault}.` }
    : undefined;
  return { ...event, warnings: [], error };
}
