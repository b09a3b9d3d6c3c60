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

export interface Called {
  workflowId: string;
  revision: number;
  plan: Plan;
}

/** What a run's subflows and agents call. A run keeps to one revision of each, even across a restart. */
export class CalledWorkflows {
  private readonly loaded = new Map<string, Promise<Called>>();
  /** The revision of each that has been loaded, by ID. */
  readonly revisions = new Map<string, number>();

  constructor(private readonly ledger: Ledger) {}

  load(given: string): Promise<Called> {
    const workflowId = given.toLowerCase();
    const called = this.loaded.get(workflowId) ?? this.read(workflowId);
    this.loaded.set(workflowId, called);
    return called;
  }

  /** All that the run can call: a step names a workflow outright, never by a template. What it may not call is left out. */
  async reachableFrom(root: Plan): Promise<Called[]> {
    const ids = new Set(root.calledWorkflowIds.map((id) => id.toLowerCase()));
    const reached: Called[] = [];
    for (const id of ids) {
      try {
        const called = await this.load(id);
        reached.push(called);
        for (const next of called.plan.calledWorkflowIds) ids.add(next.toLowerCase());
      } catch (error) {
        if (!(error instanceof StepFailure)) throw error;
      }
    }
    return reached;
  }

  private async read(workflowId: string): Promise<Called> {
    if (!fields.workflowId.safeParse(workflowId).success) {
      throw new StepFailure("NOT_FOUND", "workflowId is not the ID of a workflow.", {
        hint: "list_workflows gives the IDs.",
      });
    }
    const { ledger } = this;
    const position = `workflow ${workflowId}`;
    const recalled = ledger.recall(position);
    const revision =
      recalled && "result" in recalled
        ? Number(recalled.result.output)
        : await chooseRevision(ledger.seat(), workflowId);
    ledger.note(position, { ms: 0, result: { output: revision } });
    this.revisions.set(workflowId, revision);
    return { workflowId, revision, plan: await planOf({ workspaceId: ledger.workspaceId, workflowId, revision }) };
  }
}
