import { eq, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { planExecutions, testPlans, testSuites, workspaceVersions } from "@/db/schema/plans";
import { changesBetween } from "@/lib/activity/entry";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { editedBy, isRow, keyFor, lockPlans, requireBelow, takeIds, targetOf } from "@/lib/plans/rows";
import { stopExecutions } from "@/lib/plans/run/end";
import { copyVersion, findVersion, inVersion, MAIN_VERSION, requireNotMain } from "@/lib/plans/versions";
import { defineChange, defineQuery } from "../define";
import { deleted, description, versionId, versionOrMain } from "./fields";
import { numbered, numberedOutput, numberedPage, offsetOf } from "./listing";

const versionSchema = z.object({ id: z.number(), name: z.string(), description: z.string() });

async function versionsOf(tx: Transaction, workspaceId: string) {
  const { id, name, description } = workspaceVersions;
  const rows = await tx
    .select({ id, name, description })
    .from(workspaceVersions)
    .where(eq(workspaceVersions.workspaceId, workspaceId))
    .orderBy(id);
  return [MAIN_VERSION, ...rows];
}

function requireUnusedName(others: { name: string }[], name: string) {
  if (others.some((version) => version.name.toLowerCase() === name.toLowerCase()))
    throw new Refusal("INVALID_INPUT", `name: There is a version named “${name}” already.`, "Choose another name.");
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

export const createWorkspaceVersion = defineChange({
  name: "create_workspace_version",
  toolset: "plans",
  title: "Create a workspace version",
  description:
    "Copies the suites and plans of a version (workspace_version_id from get_workspace_versions) into a new one. " +
    "The copies get new IDs and hold the same cases. Their schedules are not armed.",
  permission: "edit",
  action: "workspace_versions.created",
  input: { name: fields.name, description: description.default(""), workspace_version_id: versionOrMain },
  output: versionSchema,
  async handle({ tx, caller }, { name, description, workspace_version_id: from }) {
    const workspaceId = caller.workspace.id;
    await lockPlans(tx, workspaceId);
    const source = await findVersion(tx, caller, from);
    const all = await versionsOf(tx, workspaceId);
    requireBelow(all.length, LIMITS.versionsPerWorkspace, "versions", "Delete one with delete_workspace_version.");
    requireUnusedName(all, name);
    const version = { id: MAIN_VERSION.id + (await takeIds(tx, workspaceId, "versions")), name, description };
    await tx.insert(workspaceVersions).values({ ...version, workspaceId, ...editedBy(caller) });
    await copyVersion(tx, caller, from, version.id);
    const summary = `created the version “${name}” from “${source.name}”`;
    return { result: version, entry: { summary, target: targetOf("workspace_version", version) } };
  },
});

export const updateWorkspaceVersion = defineChange({
  name: "update_workspace_version",
  toolset: "plans",
  title: "Change a workspace version",
  description: "Renames or describes a version (workspace_version_id from get_workspace_versions) other than Main.",
  permission: "edit",
  action: "workspace_versions.updated",
  input: { workspace_version_id: versionId, name: fields.name.optional(), description: description.optional() },
  output: versionSchema,
  async handle({ tx, caller }, { workspace_version_id: id, ...given }) {
    requireNotMain(id);
    await lockPlans(tx, caller.workspace.id);
    const old = await findVersion(tx, caller, id);
    const { name = old.name, description = old.description } = given;
    requireUnusedName(
      (await versionsOf(tx, caller.workspace.id)).filter((other) => other.id !== id),
      name,
    );
    const changes = changesBetween(old, { name, description });
    await tx
      .update(workspaceVersions)
      .set({ name, description, ...editedBy(caller) })
      .where(isRow(workspaceVersions, keyFor(caller, id)));
    const target = targetOf("workspace_version", { id, name });
    return {
      result: { id, name, description },
      entry: changes ? { summary: `changed the version “${name}”`, target, ...changes } : null,
    };
  },
});

export const deleteWorkspaceVersion = defineChange({
  name: "delete_workspace_version",
  toolset: "plans",
  title: "Delete a workspace version",
  description:
    "Deletes a version (workspace_version_id from get_workspace_versions) other than Main, with all of its suites and plans. " +
    "Test cases and executions stay.",
  permission: "operate",
  action: "workspace_versions.deleted",
  destructive: true,
  input: { workspace_version_id: versionId },
  output: deleted,
  async handle({ tx, caller }, { workspace_version_id: id }) {
    requireNotMain(id);
    const workspaceId = caller.workspace.id;
    await lockPlans(tx, workspaceId);
    const version = await findVersion(tx, caller, id);
    const plans = tx
      .select({ id: testPlans.id })
      .from(testPlans)
      .where(inVersion(testPlans, workspaceId, id));
    await stopExecutions(
      tx,
      workspaceId,
      inArray(planExecutions.planId, plans),
      `${caller.user.name} deleted the plan's version.`,
    );
    for (const table of [testPlans, testSuites]) await tx.delete(table).where(inVersion(table, workspaceId, id));
    await tx.delete(workspaceVersions).where(isRow(workspaceVersions, { workspaceId, id }));
    const summary = `deleted the version “${version.name}” with its suites and plans`;
    return { result: { deleted: true as const }, entry: { summary, target: targetOf("workspace_version", version) } };
  },
});
