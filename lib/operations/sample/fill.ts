import { and, eq } from "drizzle-orm";
import { systemDb, type Transaction } from "@/db/client";
import { publications } from "@/db/schema/cases";
import { workspaces } from "@/db/schema/tenants";
import { revisions } from "@/db/schema/workflows";
import { inWorkspace } from "@/db/workspace";
import { authenticate } from "@/lib/access/authenticate";
import type { Caller } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import { type NewResult, recordResults } from "@/lib/insights/record";
import { CASES_SOURCE } from "@/lib/insights/result-row";
import { chance, daysWithRuns, HISTORY_DAYS, outsideHistory, timeAgo } from "@/lib/sample/history";
import { SAMPLE_WORKFLOWS, type SampleWorkflow } from "@/lib/sample/workflows";
import type { InputOf, OperationName, ResultOf } from "../catalogue";
import { invoke } from "../invoke";

export const SAMPLE_NAME = "Sample workspace";

const call = <Name extends OperationName>(caller: Caller, name: Name, input: InputOf<Name>) =>
  invoke([caller], name, input) as Promise<ResultOf<Name>>;

/** Moves a revision and its publishing into the past that the sample's results tell of. */
async function backdate(tx: Transaction, workflowId: string, revision: number, createdAt: Date, endedAt: Date | null) {
  const is = (table: typeof revisions | typeof publications) =>
    and(eq(table.workflowId, workflowId), eq(table.revision, revision));
  await tx.update(revisions).set({ createdAt }).where(is(revisions));
  await tx.update(publications).set({ createdAt, endedAt }).where(is(publications));
}

/** Built through the operations, so all of it works. Its cases are really run, and only their past is made up. */
async function addWorkflow(owner: Caller, client: Caller, { first, change, cases }: SampleWorkflow, now: number) {
  const { workflowId } = await call(owner, "create_workflow", { definition: first });
  const runCases = (key: string) => call(client, "run_test_cases", { workflowId, idempotencyKey: workflowId + key });
  await call(owner, "publish_workflow", { workflowId });
  const saved = [];
  for (const { name, input, spec, failsOn } of cases) {
    const { id } = await call(owner, "create_test_case", { name, workflowId, input, ...spec });
    saved.push({ caseId: id, name, failsOn });
  }
  if (change) {
    await call(client, "update_workflow", { workflowId, baseRevision: 1, definition: change.definition });
    await runCases("draft");
    // The gate stops the client, which is the sample's refusal, before a person overrides it.
    if (change.overrideReason)
      await call(client, "publish_workflow", { workflowId }).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
      });
    await call(owner, "publish_workflow", { workflowId, overrideReason: change.overrideReason });
  }
  const { results } = await runCases("live");
  await call(client, "run_workflow_test", { workflowId, writeMode: "preview", idempotencyKey: workflowId });

  const past = saved.flatMap(({ failsOn, ...test }) => {
    const today = results.find(({ caseId }) => caseId === test.caseId);
    const failure = { cause: today?.cause ?? "OUTPUT_MISMATCH", message: today?.message ?? "The output differs." };
    return daysWithRuns(now).map((days): NewResult => {
      const revision = change && days <= change.daysAgo ? 2 : 1;
      return {
        ...{ source: CASES_SOURCE, suite: first.name, workflowId, revision, caseVersion: 1, ...test },
        ...{ ranAt: timeAgo(now, days), durationMs: 2 + 6 * chance(test.name, days) },
        ...(revision === failsOn ? { outcome: "failed", ...failure } : { outcome: "passed" }),
      };
    });
  });
  await inWorkspace(owner.workspace.id, async (tx) => {
    const changedAt = change ? timeAgo(now, change.daysAgo + 0.01) : null;
    await backdate(tx, workflowId, 1, timeAgo(now, HISTORY_DAYS + 1), changedAt);
    if (changedAt) await backdate(tx, workflowId, 2, changedAt, null);
    await recordResults(tx, owner, past);
  });
}

/** Fills a workspace that `founder` has just created. If that fails, the workspace goes too. */
export async function fillWithSample(founder: Caller) {
  const now = Date.now();
  // Only the dashboard may override the publish gate, which is how the sample's regression got out.
  const owner: Caller = { ...founder, door: "dashboard" };
  const its = eq(workspaces.id, owner.workspace.id);
  try {
    await systemDb().update(workspaces).set({ sample: true }).where(its);
    const { connectionId, token } = await call(owner, "create_connection", { name: "Sample AI client", level: "full" });
    const noSignature = () => Promise.reject(new Error("A token is not signed."));
    const [client = owner] = await authenticate(
      `Bearer ${token}`,
      { door: "mcp", address: null, client: null },
      noSignature,
    );
    for (const workflow of SAMPLE_WORKFLOWS) await addWorkflow(owner, client, workflow, now);
    await call(owner, "revoke_connection", { connectionId });
    await inWorkspace(owner.workspace.id, (tx) => recordResults(tx, owner, outsideHistory(now)));
  } catch (error) {
    await systemDb().delete(workspaces).where(its);
    throw error;
  }
  return { teamId: owner.workspace.id };
}
