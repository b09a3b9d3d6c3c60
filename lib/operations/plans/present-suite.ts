import { z } from "zod";
import type { Transaction } from "@/db/client";
import type { Seat } from "@/lib/access/seat";
import { type Actor, actorSchema } from "@/lib/activity/entry";
import { CASE_TYPES } from "@/lib/cases/types/all";
import { casesAmong, type Suite } from "@/lib/plans/suites";

export const headSchema = z.object({
  id: z.number(),
  name: z.string(),
  description: z.string(),
  workspaceVersionId: z.number(),
  createdAt: z.string(),
  updatedAt: z.string(),
  updatedBy: actorSchema,
});

type Head = Pick<Suite, "id" | "name" | "description" | "versionId" | "createdAt" | "updatedAt"> & { updatedBy: Actor };

export const headOf = ({ id, name, description, versionId, createdAt, updatedAt, updatedBy }: Head) => ({
  ...{ id, name, description, workspaceVersionId: versionId },
  ...{ createdAt: createdAt.toISOString(), updatedAt: updatedAt.toISOString(), updatedBy },
});

export const suiteSchema = headSchema.extend({
  testType: z.enum(CASE_TYPES),
  tags: z.array(z.string()),
  parentId: z.number().describe("0 at the top level."),
  caseCount: z.number().describe("Its own cases that you can see, without those of nested suites."),
});

/** Each with the IDs of the cases that the seat sees. */
export async function presentSuites(tx: Transaction, seat: Seat, suites: Suite[]) {
  const cases = await casesAmong(tx, seat, new Set(suites.flatMap(({ caseIds }) => caseIds)));
  return suites.map((suite) => {
    const testCaseIds = suite.caseIds.filter((id) => cases.get(id)?.seen);
    const { type: testType, tags, parentId } = suite;
    return { summary: { ...headOf(suite), testType, tags, parentId, caseCount: testCaseIds.length }, testCaseIds };
  });
}

export async function presentSuite(tx: Transaction, seat: Seat, suite: Suite) {
  return (await presentSuites(tx, seat, [suite]))[0] as Awaited<ReturnType<typeof presentSuites>>[number];
}
