import { and, type Column, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testPlans, testSuites, workspaceVersions } from "@/db/schema/plans";
import type { Caller, Seat } from "@/lib/access/seat";
import { notFound, Refusal } from "@/lib/errors";
import { editedBy, inChunks, isRow, keyFor, takeIds } from "./rows";

export const MAIN_VERSION = { id: 1, name: "Main", description: "" };

export const inVersion = (table: { workspaceId: Column; versionId: Column }, workspaceId: string, versionId: number) =>
  and(eq(table.workspaceId, workspaceId), eq(table.versionId, versionId));

export async function findVersion(tx: Transaction, seat: Seat, id: number): Promise<typeof MAIN_VERSION> {
  if (id === MAIN_VERSION.id) return MAIN_VERSION;
  const [version] = await tx
    .select()
    .from(workspaceVersions)
    .where(isRow(workspaceVersions, keyFor(seat, id)));
  if (!version) throw notFound("version", id, "get_workspace_versions");
  return version;
}

export function requireNotMain(id: number) {
  if (id === MAIN_VERSION.id)
    throw new Refusal("INVALID_INPUT", "Version 1, Main, cannot be renamed or deleted.", "Choose another version.");
}

/** The copies get new IDs and hold the same cases. Their schedules are not armed. */
export async function copyVersion(tx: Transaction, caller: Caller, from: number, versionId: number) {
  const workspaceId = caller.workspace.id;
  const suites = await tx
    .select()
    .from(testSuites)
    .where(inVersion(testSuites, workspaceId, from))
    .orderBy(testSuites.id);
  const plans = await tx
    .select()
    .from(testPlans)
    .where(inVersion(testPlans, workspaceId, from))
    .orderBy(testPlans.id);
  const firstSuite = await takeIds(tx, workspaceId, "suites", suites.length);
  const firstPlan = await takeIds(tx, workspaceId, "plans", plans.length);
  const newIds = new Map(suites.map(({ id }, index) => [id, firstSuite + index]));
  const renumbered = (id: number) => newIds.get(id) ?? 0;
  const fresh = { versionId, ...editedBy(caller), createdAt: new Date() };
  await inChunks(
    suites.map((suite) => ({ ...suite, ...fresh, id: renumbered(suite.id), parentId: renumbered(suite.parentId) })),
    (chunk) => tx.insert(testSuites).values(chunk),
  );
  await inChunks(
    plans.map((plan, index) => ({
      ...{ ...plan, ...fresh, id: firstPlan + index, armedBy: null, nextRunAt: null, notice: null },
      devices: plan.devices.map((device) => ({ ...device, suiteIds: device.suiteIds.map(renumbered) })),
    })),
    (chunk) => tx.insert(testPlans).values(chunk),
  );
}
