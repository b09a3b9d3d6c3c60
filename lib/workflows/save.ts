import type { Transaction } from "@/db/client";
import { revisions } from "@/db/schema/workflows";
import type { Caller } from "@/lib/access/seat";
import { actorOf, changesBetween, type Happening } from "@/lib/activity/entry";
import type { Definition } from "@/lib/engine/definition";
import { isStructural, type Problem } from "@/lib/engine/problem";
import { Refusal } from "@/lib/errors";
import { formatBytes, LIMITS } from "@/lib/limits";
import { disarmPlans } from "@/lib/plans/disarm";
import { compileWorkflow } from "@/lib/steps/catalogue";
import { chatTrigger } from "@/lib/steps/trigger/chat";
import { changeWorkflow, type Workflow, workflowTarget } from "./find";
import { refuseProblems } from "./refuse-problems";
import { labelsOf } from "./uses";

export function requireWithinSize(definition: Definition) {
  const bytes = Buffer.byteLength(JSON.stringify(definition));
  if (bytes <= LIMITS.definitionBytes) return;
  const message = `The definition is ${formatBytes(bytes)}, past the limit of ${formatBytes(LIMITS.definitionBytes)}.`;
  throw new Refusal("LIMIT_EXCEEDED", message, "Shorten its testingData, or move some steps into a subflow.");
}

/** A draft may be unfinished, but it must be a graph of known steps. Returns the problems that it is saved with. */
export function checkForSave(definition: Definition): Problem[] {
  requireWithinSize(definition);
  if (definition.name.includes("\0"))
    throw new Refusal("INVALID_INPUT", "definition.name: It holds a NUL character.", "Remove it and try again.");
  const { problems } = compileWorkflow(definition);
  refuseProblems("The workflow was not saved.", problems.filter(isStructural));
  return problems;
}

export const storeRevision = (
  tx: Transaction,
  caller: Caller,
  workflowId: string,
  revision: number,
  definition: Definition,
) =>
  tx.insert(revisions).values({
    workspaceId: caller.workspace.id,
    workflowId,
    revision,
    definition,
    uses: labelsOf(compileWorkflow(definition)),
    author: actorOf(caller),
  });

/** What a workflow's own row repeats of its newest revision. */
export const headlineOf = ({ name, steps }: Definition) => ({
  name,
  isChat: steps.some(({ key }) => key === chatTrigger.key),
});

export const WORKFLOW_UPDATED = "workflows.updated";

const outline = (revision: number, { name, steps }: Definition) => ({ revision, name, steps: steps.length });

/** Adds a revision to a workflow that was found with `lock`. What is Live stays as it is. */
export async function saveDraft(
  tx: Transaction,
  caller: Caller,
  workflow: Workflow,
  old: Definition,
  next: Definition,
) {
  const revision = workflow.revision + 1;
  await storeRevision(tx, caller, workflow.id, revision, next);
  const saved = await changeWorkflow(tx, workflow, { revision, ...headlineOf(next) });
  const disarmed = await disarmPlans(tx, caller, { workflow });
  const entry: Happening = {
    summary: `saved revision ${revision} of “${next.name}”`,
    target: workflowTarget(saved),
    ...changesBetween(outline(workflow.revision, old), outline(revision, next)),
  };
  return { revision, entry, disarmed };
}
