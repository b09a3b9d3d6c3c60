import { inArray } from "drizzle-orm";
import { planExecutions, testPlans, testSuites, workspaceVersions } from "@/db/schema/plans";
import { changesBetween } from "@/lib/activity/entry";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { editedBy, isRow, keyFor, lockPlans, requireBelow, takeIds, targetOf } from "@/lib/plans/rows";
import { stopExecutions } from "@/lib/plans/run/end";
import { copyVersion, findVersion, inVersion, MAIN_VERSION, requireNotMain } from "@/lib/plans/versions";
import { defineChange } from "../define";
import { deleted, description, versionId, versionOrMain } from "./fields";
import { versionSchema, versionsOf } from "./get-workspace-versions";

function requireUnusedName(others: { name: string }[], name: string) {
  if (others.some((version) => version.name.toLowerCase() === name.toLowerCase()))
    throw new Refusal("INVALID_INPUT", `name: There is a version named “${name}” already.`, "Choose another name.");
}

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
