// Earlier runs, as the trigger's event for a new one.
import { inWorkspace } from "@/db/workspace";
import type { Seat } from "@/lib/access/seat";
import type { Start } from "@/lib/engine/host";
import type { Plan } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import type { JsonObject } from "@/lib/json";
import { failureEvent } from "@/lib/triggers/failures";
import { findWorkflow } from "@/lib/workflows/find";
import { planOf } from "@/lib/workflows/revisions";
import { requireData } from "./hidden-data";
import { findRun, type Run } from "./run";

export const startsOnErrors = ({ trigger }: Plan) => trigger?.kind.key === "errorTrigger";

/** A run whose data the seat may use. */
export function findSourceRun(seat: Seat, executionId: string) {
  return inWorkspace(seat.workspace.id, async (tx) => {
    const run = await findRun(tx, seat, { executionId });
    requireData(seat, run);
    return { ...run, workflow: await findWorkflow(tx, seat, run.workflowId, { deleted: true }) };
  });
}
export type SourceRun = Awaited<ReturnType<typeof findSourceRun>>;

export const unfitSource = (argument: string, why: string, wanted: string) =>
  new Refusal("INVALID_INPUT", `${argument}: ${why}`, `list_workflow_executions gives ${wanted}.`);

/** What an Error trigger would receive for this run. */
export function errorEventOf({ id, status, failure, workflow }: SourceRun, workflowId: string): JsonObject {
  const unfit = (why: string) => unfitSource("sourceExecutionId", why, 'failed runs, with status "failed"');
  if (workflow.id === workflowId) throw unfit("An Error trigger takes a run of another workflow, never of its own.");
  if (workflow.private) throw unfit("That run's workflow is private, so its failures start no other workflow.");
  if (status !== "failed" && status !== "timeout") throw unfit(`That run did not fail: its status is ${status}.`);
  return failureEvent({ id, failure, workflowId: workflow.id, workflowName: workflow.name });
}

/** The event that started a run, exactly. */
export async function eventOf(run: Run, workflowId: string, plan: Plan): Promise<NonNullable<Start["trigger"]>> {
  const unfit = (why: string) => unfitSource("replayFromExecutionId", why, "this workflow's runs");
  if (run.workflowId !== workflowId) throw unfit("That run is of another workflow.");
  const then = (await planOf(run)).trigger?.step;
  if (then?.key !== plan.trigger?.step.key) throw unfit(`That run started from another kind of trigger, ${then?.key}.`);
  const attempt = run.trace?.steps.find(
    ({ stepNumber, workflowId }) => !workflowId && stepNumber === then?.step_number,
  );
  const event = attempt?.status === "succeeded" ? { recorded: attempt.output } : run.start.trigger;
  if (!event) throw unfit("That run recorded no trigger event.");
  return event;
}
