import { and, eq, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import { testCases } from "@/db/schema/cases";
import { revisions, workflows } from "@/db/schema/workflows";
import { actorSchema } from "@/lib/activity/entry";
import { visibleTo } from "@/lib/workflows/find";
import type { Result } from "./results";
import type { Test } from "./tests";
import type { View } from "./view";

export const suspectSchema = z
  .object({
    kind: z
      .enum(["revision", "form", "case", "commit"])
      .describe("A workflow's revision, a form's, an edit of the case, or a commit."),
    workflowId: z.string().nullable().describe("For a revision: the case's workflow, or one that it calls."),
    workflowName: z.string().nullable(),
    revision: z.number().nullable(),
    previousRevision: z.number().nullable().describe("The one that passed. compare_revisions gives the difference."),
    commit: z.string().nullable(),
    previousCommit: z.string().nullable(),
    madeBy: actorSchema.nullable(),
    madeAt: z.string().nullable(),
  })
  .describe("What changed between the last pass and the first failure.");
export type Suspect = z.infer<typeof suspectSchema>;

type Tested = { result: Result; called: string[] };

export interface Break {
  test: Test;
  failed: Tested | undefined;
  passed: Tested | undefined;
}

const UNKNOWN = {
  workflowId: null,
  workflowName: null,
  revision: null,
  previousRevision: null,
  commit: null,
  previousCommit: null,
  madeBy: null,
  madeAt: null,
};

function revisionsIn({ workflowId }: Test, tested: Tested | undefined) {
  const own = workflowId && tested?.result.revision ? [`${workflowId}@${tested.result.revision}`] : [];
  return new Map([...own, ...(tested?.called ?? [])].map((pair) => [pair.slice(0, 36), Number(pair.slice(37))]));
}

function suspectIn({ test, failed, passed }: Break): Suspect | null {
  const before = revisionsIn(test, passed);
  for (const [workflowId, revision] of revisionsIn(test, failed)) {
    const previousRevision = before.get(workflowId) ?? null;
    const isNewCall = passed && previousRevision === null;
    if (previousRevision !== revision && !isNewCall)
      return { ...UNKNOWN, kind: "revision", workflowId, revision, previousRevision };
  }
  // Without a workflow, a result's revision is that of a form.
  const [revision = null, previousRevision = null] = [failed?.result.revision, passed?.result.revision];
  if (!test.workflowId && revision && previousRevision && revision !== previousRevision)
    return { ...UNKNOWN, kind: "form", revision, previousRevision };
  if (passed && failed?.result.caseVersion !== passed.result.caseVersion) return { ...UNKNOWN, kind: "case" };
  const [commit = null, previousCommit = null] = [failed?.result.commit, passed?.result.commit];
  return commit && commit !== previousCommit ? { ...UNKNOWN, kind: "commit", commit, previousCommit } : null;
}

/** For each break, its suspect and who made that. Null where nothing that Greenroom knows of had changed. */
export async function suspectsOf({ tx, seat }: View, breaks: Break[]): Promise<(Suspect | null)[]> {
  const suspects = breaks.map(suspectIn);
  const pairs = new Set(suspects.flatMap((one) => (one?.workflowId ? `${one.workflowId}@${one.revision}` : [])));
  const made = await tx
    .select({
      id: workflows.id,
      name: workflows.name,
      revision: revisions.revision,
      by: revisions.author,
      at: revisions.createdAt,
    })
    .from(revisions)
    .innerJoin(workflows, and(eq(workflows.id, revisions.workflowId), visibleTo(seat)))
    .where(sql`(${revisions.workflowId}, ${revisions.revision}) in (
      select split_part(pair, '@', 1)::uuid, split_part(pair, '@', 2)::int from unnest(${`{${[...pairs].join()}}`}::text[]) as pair)`);
  const edited = await tx
    .select({ id: testCases.id, by: testCases.updatedBy, at: testCases.updatedAt })
    .from(testCases)
    .where(
      inArray(
        testCases.id,
        breaks.flatMap(({ test }, index) => (suspects[index]?.kind === "case" ? (test.caseId ?? []) : [])),
      ),
    );

  return breaks.map(({ test, failed }, index) => {
    const suspect = suspects[index] ?? null;
    if (suspect?.kind === "case") {
      // A case keeps only its latest editor, who is the suspect only if that edit came before the failure.
      const edit = edited.find(({ id, at }) => id === test.caseId && at.toISOString() <= (failed?.result.ranAt ?? ""));
      return edit ? { ...suspect, madeBy: edit.by, madeAt: edit.at.toISOString() } : suspect;
    }
    if (suspect?.kind !== "revision") return suspect;
    const found = made.find(({ id, revision }) => id === suspect.workflowId && revision === suspect.revision);
    // None is found for a called workflow that the seat does not see.
    return found ? { ...suspect, workflowName: found.name, madeBy: found.by, madeAt: found.at.toISOString() } : null;
  });
}
