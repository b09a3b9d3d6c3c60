import { desc } from "drizzle-orm";
import { z } from "zod";
import { runs } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import { actorSchema } from "@/lib/activity/entry";
import { type Failure, failureSchema } from "@/lib/engine/trace";
import * as fields from "@/lib/fields";
import { seesEveryWorkflow, withoutCalledWords } from "@/lib/runs/hidden-calls";
import { hideFailure, hidesData } from "@/lib/runs/hidden-data";
import { resumesAt } from "@/lib/runs/long-waits";
import { ownWorkflow } from "@/lib/runs/run";
import { RUN_KINDS, RUN_STATUSES, timeTaken } from "@/lib/runs/status";
import { findWorkflow } from "@/lib/workflows/find";
import { defineQuery } from "../define";
import { pageInput, pageOf, pageOutput, periodInput } from "../paging";
import { clipError, ERROR_BYTES } from "./fit-attempts";
import { resumesAtField, writeMode } from "./present";
import { runsOnPage } from "./runs-on-page";

export const listWorkflowExecutions = defineQuery({
  name: "list_workflow_executions",
  toolset: "runs",
  title: "List runs",
  description:
    "Lists runs, newest first: of one workflow (workflowId from list_workflows), or of all that you can see.",
  permission: "read",
  input: {
    workflowId: fields.workflowId.optional(),
    connectionId: fields.id("Only runs that this connection started, as in a run's startedBy.").optional(),
    userId: fields.id("Only runs that this person or their connections started, as in a run's startedBy.").optional(),
    status: z.enum(RUN_STATUSES).optional(),
    writeMode: writeMode.optional(),
    kind: z.enum(RUN_KINDS).optional().describe("live: started by a trigger or by run_flow."),
    ...periodInput,
    ...pageInput,
  },
  output: pageOutput(
    z.object({
      executionId: z.string(),
      workflowId: z.string(),
      workflowName: z.string(),
      revision: z.number(),
      kind: z.enum(RUN_KINDS),
      status: z.enum(RUN_STATUSES),
      writeMode,
      startedAt: z.string(),
      startedBy: actorSchema,
      resumesAt: resumesAtField,
      durationMs: z.number().nullable(),
      credits: z.number(),
      failure: failureSchema.nullable().describe("The message may be shortened; get_workflow_execution has all of it."),
    }),
  ),
  async handle({ tx, caller }, input) {
    if (input.workflowId) await findWorkflow(tx, caller, input.workflowId, { deleted: true });
    const limit = input.limit + 1;
    const onPage = await runsOnPage(tx, caller, { ...input, limit });
    const rows = await tx
      .select({
        executionId: runs.id,
        workflowId: runs.workflowId,
        workflowName: workflows.name,
        revision: runs.revision,
        kind: runs.kind,
        status: runs.status,
        writeMode: runs.mode,
        startedAt: runs.createdAt,
        startedBy: runs.actor,
        durationMs: runs.durationMs,
        credits: runs.credits,
        failure: runs.failure,
        readStore: runs.readStore,
        leaseId: runs.leaseId,
        leaseUntil: runs.leaseUntil,
      })
      .from(runs)
      .innerJoin(workflows, ownWorkflow)
      .where(onPage)
      .orderBy(desc(runs.id))
      .limit(limit);
    // Which workflows a run called is only in its trace, which a list does not read.
    const brief = (failure: Failure) =>
      clipError(seesEveryWorkflow(caller) ? failure : withoutCalledWords(failure), ERROR_BYTES);
    const items = rows.map(({ readStore, failure, leaseId, leaseUntil, ...row }) => ({
      ...row,
      startedAt: row.startedAt.toISOString(),
      durationMs: timeTaken(row),
      resumesAt: resumesAt({ status: row.status, leaseId, leaseUntil })?.toISOString() ?? null,
      failure: failure && (hidesData(caller, { readStore }) ? hideFailure(failure) : brief(failure)),
    }));
    return pageOf(caller, items, input.limit, (item) => item.executionId);
  },
});
