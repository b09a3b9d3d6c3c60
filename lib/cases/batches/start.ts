import { hash, randomUUID } from "node:crypto";
import { and, eq, inArray, isNotNull } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import type { Transaction } from "@/db/client";
import { caseBatches, testCases } from "@/db/schema/cases";
import { workflows } from "@/db/schema/workflows";
import { inWorkspace, takeTurn } from "@/db/workspace";
import type { Caller } from "@/lib/access/seat";
import { actorOf } from "@/lib/activity/entry";
import { record } from "@/lib/activity/record";
import { counted } from "@/lib/counted";
import { Refusal } from "@/lib/errors";
import { keyConflict, noSlot } from "@/lib/runs/admit";
import { LEASE_SECONDS } from "@/lib/runs/lease";
import { findWorkflow, type Workflow } from "@/lib/workflows/find";
import { testablePlan } from "../admission";
import { casesSeenBy, findWorkflowCase, caseNotFound, workflowOfCase } from "../find";
import { type Batch, BATCH_TOOL, type BatchItem, findBatchWhere } from "./batch";
import { driveBatch } from "./drive";

const BATCH_STARTED = "test_cases.run";

export interface BatchRequest {
  workflowId?: string;
  caseIds?: number[];
  revision?: number;
  idempotencyKey: string;
}

async function chooseCases(tx: Transaction, caller: Caller, { workflowId, caseIds, revision }: BatchRequest) {
  const found = new Map<string, Workflow>();
  if (workflowId) found.set(workflowId, await findWorkflow(tx, caller, workflowId));
  const { id: caseId, version, name, writeMode } = testCases;
  const rows = await tx
    .select({ caseId, version, name, writeMode, workflowId: workflows.id })
    .from(testCases)
    .innerJoin(workflows, workflowOfCase)
    .where(
      and(
        casesSeenBy(caller),
        workflowId ? eq(testCases.workflowId, workflowId) : undefined,
        caseIds && inArray(caseId, caseIds),
      ),
    )
    .orderBy(eq(writeMode, "execute"), caseId);
  const ids = new Set(rows.map((row) => row.caseId));
  const missing = caseIds?.find((id) => !ids.has(id));
  if (missing !== undefined) {
    await findWorkflowCase(tx, caller, missing);
    throw caseNotFound(missing);
  }
  if (rows.length === 0)
    throw new Refusal(
      "INVALID_INPUT",
      "This workflow has no test cases.",
      "Add one with create_test_case or save_execution_as_test_case.",
    );

  const items: BatchItem[] = [];
  for (const row of rows) {
    const workflow = found.get(row.workflowId) ?? (await findWorkflow(tx, caller, row.workflowId));
    found.set(workflow.id, workflow);
    items.push({ ...row, revision: revision ?? workflow.revision });
  }
  return { items, found };
}

/** A batch waits for free slots, so the batches themselves are limited too. */
async function requireRoom(tx: Transaction, caller: Caller) {
  if (!caller.connection) return;
  const { id, maxConcurrentRuns } = caller.workspace;
  const { workspaceId, leaseUntil, leaseId, connectionId } = caseBatches;
  const held = and(eq(workspaceId, id), isNotNull(leaseUntil), isNotNull(leaseId), isNotNull(connectionId));
  if ((await tx.$count(caseBatches, held)) >= maxConcurrentRuns) throw noSlot(caller);
}

/** Starts a batch in this process, or finds the one that its key already started. */
export async function startBatch(caller: Caller, request: BatchRequest): Promise<Batch> {
  const { workflowId, caseIds, revision, idempotencyKey } = request;
  const workspaceId = caller.workspace.id;
  const fingerprint = hash("sha256", JSON.stringify([workflowId, caseIds?.toSorted(), revision]), "base64url");
  async function findFirst(tx: Transaction) {
    const sameKey = and(eq(caseBatches.workspaceId, workspaceId), eq(caseBatches.idempotencyKey, idempotencyKey));
    if ((await tx.$count(caseBatches, sameKey)) === 0) return undefined;
    const first = await findBatchWhere(tx, caller, sameKey);
    if (first?.fingerprint !== fingerprint) throw keyConflict();
    return first;
  }

  const chosen = await inWorkspace(
    workspaceId,
    async (tx) => (await findFirst(tx)) ?? chooseCases(tx, caller, request),
  );
  if ("id" in chosen) return chosen;
  const { items, found } = chosen;
  const firstOfEach = new Map(items.toReversed().map((item) => [`${item.workflowId} ${item.writeMode}`, item]));
  for (const item of firstOfEach.values()) await testablePlan(caller, found.get(item.workflowId) as Workflow, item);

  const batch: Batch = {
    workspaceId,
    id: uuid(),
    idempotencyKey,
    fingerprint,
    userId: caller.user.id,
    connectionId: caller.connection?.id ?? null,
    actor: actorOf(caller),
    door: caller.door,
    address: caller.address,
    workflowIds: [...found.keys()],
    items,
    position: 0,
    leaseId: randomUUID(),
    leaseUntil: new Date(Date.now() + LEASE_SECONDS * 1000),
    stopped: null,
    createdAt: new Date(),
  };
  const racer = await inWorkspace(workspaceId, async (tx) => {
    await takeTurn(tx, `batches ${workspaceId}`);
    const first = await findFirst(tx);
    if (first) return first;
    await requireRoom(tx, caller);
    await tx.insert(caseBatches).values(batch);
    const name = found.size > 1 ? `${found.size} workflows` : ([...found.values()][0]?.name ?? "");
    const summary = `ran ${counted(items.length, "test case")} of ${found.size > 1 ? name : `“${name}”`}`;
    await record(tx, caller, {
      action: BATCH_STARTED,
      tool: BATCH_TOOL,
      summary,
      target: { type: "test_batch", id: batch.id, name },
    });
    return undefined;
  });
  if (!racer) driveBatch(batch);
  return racer ?? batch;
}
