import { inWorkspace } from "@/db/workspace";
import { may, settingsLink } from "@/lib/access/permissions";
import { currentSeat, type Seat } from "@/lib/access/seat";
import type { Ledger } from "@/lib/effects/ledger";
import { StepFailure } from "@/lib/engine/failure";
import type { Plan } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { fetchWorkflow, findWorkflow } from "@/lib/workflows/find";
import { planOf } from "@/lib/workflows/revisions";
import type { Run } from "./run";
import { TRIGGER_USER } from "./starter";

const MARK = "workflow ";

/** The workflows that a journal's run has called. */
export const calledIn = (positions: Iterable<string>) =>
  [...positions].filter((position) => position.startsWith(MARK)).map((position) => position.slice(MARK.length));

/** A trigger sees no private workflow itself. It may call those that the author of its own workflow sees now. */
async function fetchCalled(seat: Seat, workflowId: string, run: Run) {
  try {
    return await fetchWorkflow(seat, workflowId);
  } catch (error) {
    if (!(error instanceof Refusal) || seat.user.id !== TRIGGER_USER) throw error;
    const author = await inWorkspace(run.workspaceId, async (tx) => {
      const { authorId } = await findWorkflow(tx, { ...seat, role: "admin" }, run.workflowId, { deleted: true });
      return currentSeat(tx, { workspaceId: run.workspaceId, userId: authorId, connectionId: null });
    });
    if (!author) throw error;
    return fetchWorkflow(author, workflowId);
  }
}

export async function chooseRevision(seat: Seat, workflowId: string, run: Run) {
  const refuse = (message: string) =>
    new StepFailure("MCP_TEST_LIVE_REFUSED", message, {
      hint: `An admin can change this connection's permissions at ${settingsLink(seat)}`,
    });
  if (seat.connection?.workflowIds?.includes(workflowId) === false)
    throw refuse(`The workflow ${workflowId} is not on this connection's list.`);
  const { name, revision, liveRevision } = await fetchCalled(seat, workflowId, run).catch((error: unknown) => {
    throw error instanceof Refusal ? new StepFailure("NOT_FOUND", error.message, { hint: error.hint }) : error;
  });
  if (liveRevision !== null && !may(seat, "operate"))
    throw refuse(`“${name}” is Live, and only Full access may test what is Live.`);
  if (liveRevision === null && run.kind === "live")
    throw new StepFailure("NOT_FOUND", `“${name}” is not published, and a live run calls no draft.`, {
      hint: "Publish it, then retry this run.",
    });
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

  constructor(
    private readonly ledger: Ledger,
    private readonly run: Run,
  ) {}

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
    const position = MARK + workflowId;
    const recalled = ledger.recall(position);
    const revision =
      recalled && "result" in recalled
        ? Number(recalled.result.output)
        : await chooseRevision(ledger.seat(), workflowId, this.run);
    const agreed = this.run.start.calledRevisions;
    if (agreed && agreed[workflowId] !== revision)
      throw new StepFailure("REVISION_CONFLICT", `The workflow ${workflowId} has changed since this test started.`, {
        hint: "It was not called. Look at what has changed, then start the test again.",
      });
    ledger.note(position, { ms: 0, result: { output: revision } });
    this.revisions.set(workflowId, revision);
    return { workflowId, revision, plan: await planOf({ workspaceId: ledger.workspaceId, workflowId, revision }) };
  }
}
