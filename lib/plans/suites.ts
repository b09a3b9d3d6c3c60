import { and, eq, isNull, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testCases } from "@/db/schema/cases";
import { testSuites } from "@/db/schema/plans";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import { caseNotFound, casesSeenBy, revisionUnderTest, workflowOfCase } from "@/lib/cases/find";
import type { CaseType } from "@/lib/cases/types/all";
import { notFound, Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { amongIds, isRow, keyFor } from "./rows";
import { inVersion } from "./versions";

export type Suite = typeof testSuites.$inferSelect;

const suiteNotFound = (id: number) => notFound("test suite", id, "get_test_suites");

export async function findSuite(tx: Transaction, seat: Seat, id: number): Promise<Suite> {
  const [suite] = await tx
    .select()
    .from(testSuites)
    .where(isRow(testSuites, keyFor(seat, id)));
  if (!suite) throw suiteNotFound(id);
  return suite;
}

/** The suites of one version, as a tree. */
export async function suiteTree(tx: Transaction, workspaceId: string, versionId: number) {
  const all = await tx
    .select()
    .from(testSuites)
    .where(inVersion(testSuites, workspaceId, versionId))
    .orderBy(testSuites.id);
  const byId = new Map(all.map((suite) => [suite.id, suite]));
  const children = new Map<number, Suite[]>(all.map(({ id }) => [id, []]));
  for (const suite of all) children.get(suite.parentId)?.push(suite);

  /** A suite, then all that are nested in it. */
  const from = (id: number): Suite[] =>
    [byId.get(id) ?? []].flat().concat(children.get(id)?.flatMap((child) => from(child.id)) ?? []);
  const depthOf = (id: number): number => (id === 0 ? 0 : 1 + depthOf(byId.get(id)?.parentId ?? 0));
  return { byId, from, depthOf };
}
export type SuiteTree = Awaited<ReturnType<typeof suiteTree>>;

export function suiteIn({ byId }: SuiteTree, id: number, versionId: number) {
  const suite = byId.get(id);
  if (suite) return suite;
  throw new Refusal(
    "NOT_FOUND",
    `There is no test suite ${id} in version ${versionId} of this workspace.`,
    "get_test_suites lists the suites of a workspace_version_id.",
  );
}

/** `id` is absent for a new suite. */
export function requirePlace(
  tree: SuiteTree,
  { id, parentId, versionId }: { id?: number; parentId: number; versionId: number },
) {
  if (parentId !== 0) suiteIn(tree, parentId, versionId);
  const moved = id === undefined ? [] : tree.from(id);
  if (moved.some((suite) => suite.id === parentId))
    throw new Refusal("INVALID_INPUT", "parent_id: A suite cannot be nested in itself.", "Use 0 for the top level.");
  const below = Math.max(0, ...moved.map((suite) => tree.depthOf(suite.id) - tree.depthOf(id ?? 0)));
  if (tree.depthOf(parentId) + 1 + below > LIMITS.suiteDepth)
    throw new Refusal(
      "LIMIT_EXCEEDED",
      `Suites nest at most ${LIMITS.suiteDepth} deep.`,
      "Choose a parent nearer the top.",
    );
}

/** Those of the cases that are still there, by ID, each with whether the seat sees it. */
export async function casesAmong(tx: Transaction, seat: Seat, ids: Iterable<number>) {
  const { id, name, version, type, writeMode, workflowId } = testCases;
  const rows = await tx
    .select({
      id,
      name,
      version,
      type,
      writeMode,
      workflowId,
      revision: revisionUnderTest,
      seen: sql<boolean>`${casesSeenBy(seat)} is true`,
    })
    .from(testCases)
    .leftJoin(workflows, workflowOfCase)
    .where(
      and(
        eq(testCases.workspaceId, seat.workspace.id),
        amongIds(id, ids),
        isNull(testCases.deletedAt),
        isNull(workflows.deletedAt),
      ),
    );
  return new Map(rows.map((row) => [row.id, row]));
}

/** A suite's new list of cases. Those in the `old` one that the seat cannot see stay, because it could not name them. */
export async function checkMembers(tx: Transaction, seat: Seat, type: CaseType, given: number[], old: number[] = []) {
  const cases = await casesAmong(tx, seat, [...given, ...old]);
  for (const id of given) {
    const found = cases.get(id);
    if (!found?.seen) throw caseNotFound(id);
    if (found.type === type) continue;
    throw new Refusal(
      "INVALID_INPUT",
      `test_case_ids: Case ${id} is of the type ${found.type}, and the suite's test_type is ${type}.`,
      `A suite holds one type of case. Make one with the test_type ${found.type} for it.`,
    );
  }
  return [...new Set([...given, ...old.filter((id) => cases.get(id)?.seen === false)])];
}
