import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { testPlans, testSuites, workspaceVersions } from "@/db/schema/plans";
import { MAIN_VERSION } from "@/lib/plans/versions";
import { defineQuery } from "../define";
import { numbered, numberedOutput, numberedPage, offsetOf } from "./listing";

export const versionSchema = z.object({ id: z.number(), name: z.string(), description: z.string() });

export async function versionsOf(tx: Transaction, workspaceId: string) {
  const { id, name, description } = workspaceVersions;
  const rows = await tx
    .select({ id, name, description })
    .from(workspaceVersions)
    .where(eq(workspaceVersions.workspaceId, workspaceId))
    .orderBy(id);
  return [MAIN_VERSION, ...rows];
}

export const getWorkspaceVersions = defineQuery({
  name: "get_workspace_versions",
  toolset: "plans",
  title: "List workspace versions",
  description:
    "Lists the workspace's versions, oldest first. Each is a named copy of its suites and plans, such as a release line, and " +
    "its id is a workspace_version_id. Version 1, Main, is always there. Test cases are shared by all versions.",
  permission: "read",
  input: numberedPage,
  output: numberedOutput(versionSchema.extend({ suiteCount: z.number(), planCount: z.number() })),
  async handle({ tx, caller }, page) {
    const workspaceId = caller.workspace.id;
    async function countsOf(table: typeof testSuites | typeof testPlans) {
      const rows = await tx
        .select({ id: table.versionId, count: sql`count(*)`.mapWith(Number) })
        .from(table)
        .where(eq(table.workspaceId, workspaceId))
        .groupBy(table.versionId);
      return new Map(rows.map(({ id, count }) => [id, count]));
    }
    const [all, suites, plans] = [
      await versionsOf(tx, workspaceId),
      await countsOf(testSuites),
      await countsOf(testPlans),
    ];
    const items = all.slice(offsetOf(page), offsetOf(page) + page.size).map((version) => ({
      ...version,
      suiteCount: suites.get(version.id) ?? 0,
      planCount: plans.get(version.id) ?? 0,
    }));
    return numbered(caller, page, all.length, items);
  },
});
