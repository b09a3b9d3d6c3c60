import { getTableColumns, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { results } from "@/db/schema/results";
import { selection } from "@/db/statements";
import { actorSchema } from "@/lib/activity/entry";
import { calledHidden, messageFor } from "@/lib/cases/hidden";
import { TEST_OUTCOMES } from "@/lib/cases/outcomes";
import type { View } from "./view";

export const resultSchema = z.object({
  resultId: z.string().describe("Its place in time, which is also the cursor for the results before it."),
  testId: z.string(),
  ranAt: z.string(),
  outcome: z.enum(TEST_OUTCOMES),
  retried: z.boolean().describe("It passed on a retry."),
  flipped: z.boolean().describe("The result before it on the same revision or commit went the other way."),
  workInProgress: z.boolean(),
  durationMs: z.number().nullable(),
  causeId: z.string().nullable(),
  cause: z.string().nullable(),
  message: z.string().nullable(),
  commit: z.string().nullable(),
  branch: z.string().nullable(),
  revision: z.number().nullable(),
  caseVersion: z.number().nullable(),
  runId: z.string().nullable().describe("The executionId for get_workflow_execution, while the run is kept."),
  uploadId: z.string().nullable(),
  planExecutionId: z.number().nullable(),
  ranBy: actorSchema.nullable().describe("Null for an upload."),
});
export type Result = z.infer<typeof resultSchema>;

const columns = selection(getTableColumns(results));

/** Reads the rows of `from`, a subquery of whole results, newest first. */
export async function readResults({ tx, seat }: Pick<View, "tx" | "seat">, from: SQL) {
  const rows = await tx.execute(sql`
    select ${columns.list}, (select code from failure_causes where id = results.cause_id) as cause,
      ${calledHidden(seat, results)} as "callsHidden"
    from (${from}) as results order by ran_at desc, id desc`);
  return rows.map((row) => {
    const {
      id,
      ranAt,
      actor,
      called,
      readStore,
      workspaceId: _w,
      scopeId: _s,
      version: _v,
      ...rest
    } = columns.read(row);
    const cause = row.cause as string | null;
    const message = messageFor(seat, {
      cause,
      message: rest.message,
      readStore,
      callsHidden: row.callsHidden === true,
    });
    const result: Result = {
      resultId: `${+ranAt}-${id}`,
      ranAt: ranAt.toISOString(),
      ...rest,
      cause,
      message,
      ranBy: actor,
    };
    return { result, called: called ?? [] };
  });
}
