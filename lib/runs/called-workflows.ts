import { may, settingsLink } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import type { Ledger } from "@/lib/effects/ledger";
import { StepFailure } from "@/lib/engine/failure";
import type { Plan } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { fetchWorkflow } from "@/lib/workflows/find";
import { planOf } from "@/lib/workflows/revisions";

async function chooseRevision(seat: Seat, workflowId: string) {
  const refuse = (message: string) =>
    new StepFailure("MCP_TEST_LIVE_REFUSED", message, {
      hint: `An admin can change this connection's permissions at ${settingsLink(seat)}`,
    });
  if (seat.connection?.workflowIds?.includes(workflowId) === false)
    throw refuse(`The workflow ${workflowId} is not on this connection's list.`);
  const { name, revision, liveRevision } = await fetchWorkflow(seat, workflowId).catch((error: unknown) => {
    throw error instanceof Refusal ? new StepFailure("NOT_FOUND", error.message, { hint: error.hint }) : error;
  });
  if (liveRevision !== null && !may(seat, "operate"))
    throw refuse(`“${name}” is Live, and only Full access may test what is Live.`);
  return liveRevision ?? revision;
}

/** Loads what a run's subflows and agents call. A run keeps to one revision of each, even across a restart. */
export function calledWorkflowLoader(ledger: Ledger) {
  let loaded: Map<string, Promise<Plan>> | undefined;

  async function load(given: string) {
    const { data: workflowId } = fields.workflowId.safeParse(given);
    if (!workflowId)
      throw new StepFailure("NOT_FOUND", "workflowId is not the ID of a workflow.", {
        hint: "list_workflows gives the IDs.",
      });
    const position = `workflow ${workflowId}`;
    const recalled = ledger.recall(position);
    const revision =
      recalled && "result" in recalled
        ? Number(recalled.result.output)
        : await chooseRevision(ledger.seat(), workflowId);
    ledger.note(position, { ms: 0, result: { output: revision } });
    return planOf({ workspaceId: ledger.workspaceId, workflowId, revision });
  }

  return (workflowId: string) => {
    const plan = (loaded ??= new Map<string, Promise<Plan>>()).get(workflowId) ?? load(workflowId);
    loaded.set(workflowId, plan);
    return plan;
  };
}
