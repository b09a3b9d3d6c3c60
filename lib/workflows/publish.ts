import type { Transaction } from "@/db/client";
import { DATA_STORE_LEVELS, reaches } from "@/lib/access/levels";
import { settingsLink } from "@/lib/access/permissions";
import type { Connection, Seat } from "@/lib/access/seat";
import type { PlannedStep } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import { watchedBy } from "@/lib/triggers/types";
import type { Workflow } from "./find";
import { refuseProblems } from "./refuse-problems";
import { newestOf, planOf } from "./revisions";
import { inspectWorkflow } from "./subflows";
import { usesOfStep } from "./uses";

const USES_INTEGRATION = /^(integration\/|mcp\/|trigger\/query$)/;
const READS_STORE = /^store\/(get|query)$/;

/** What the step does that the connection's own tests may not. Undefined where there is nothing. */
function excessOf(planned: PlannedStep, { allowSecrets, dataStoreData, workflowIds }: Connection) {
  const { kind, secrets } = planned;
  const isListed = (id: string) => workflowIds?.includes(id);
  if (kind.key === "errorTrigger" && workflowIds && !watchedBy(planned.step.params ?? {})?.every(isListed))
    return "would be told of failures in workflows that are not on this connection's list";
  const usesCredential =
    USES_INTEGRATION.test(kind.key) || usesOfStep(planned).some(({ type }) => type === "key" || type === "secret");
  if (!allowSecrets && usesCredential)
    return `uses ${USES_INTEGRATION.test(kind.key) && secrets.length === 0 ? "an integration" : "a secret"}, and this connection may not use secrets`;
  const needed = READS_STORE.test(kind.key) ? "read" : kind.key.startsWith("store/") ? "write" : "none";
  if (reaches(DATA_STORE_LEVELS, dataStoreData, needed)) return undefined;
  return `needs the Data Store level ${needed}, and this connection has ${dataStoreData}`;
}

/** Live runs are not held to the publisher's permissions, so publishing is. Returns the revision's warnings. */
export async function requirePublishable(tx: Transaction, seat: Seat, workflow: Workflow, revision: number) {
  const root = await planOf({ ...newestOf(workflow), revision }, tx);
  const { problems, plans } = await inspectWorkflow(tx, seat, workflow.id, root);
  const errors = problems.filter(({ severity }) => severity === "error");
  refuseProblems(`Revision ${revision} was not published.`, errors, "PUBLISH_BLOCKED");
  for (const { steps, definition } of plans) {
    for (const [number, planned] of steps) {
      const excess = seat.connection && excessOf(planned, seat.connection);
      if (!excess) continue;
      throw new Refusal(
        "PERMISSION_DENIED",
        `Nothing was published: step ${number} of “${definition.name}” ${excess}.`,
        `A person can publish it in the dashboard, or an admin can change this connection's permissions at ${settingsLink(seat)}`,
      );
    }
  }
  return problems;
}
