import { eq } from "drizzle-orm";
import { z } from "zod";
import { systemDb, type Transaction } from "@/db/client";
import { memberships, workspaces } from "@/db/schema/tenants";
import { record } from "@/lib/activity/record";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import type { Caller, Origin, Seat } from "../seat";
import { lockSignedInUser, type Session } from "./users";

export const workspaceTarget = ({ id, name }: { id: string; name: string }) => ({ type: "workspace", id, name });

export async function createWorkspace(
  tx: Transaction,
  user: Seat["user"],
  values: { name: string; timeZone?: string },
  origin: Origin,
) {
  const [workspace] = await tx.insert(workspaces).values(values).returning();
  if (!workspace) throw new Error("The workspace was not stored.");
  await tx.insert(memberships).values({ workspaceId: workspace.id, userId: user.id, role: "owner" });
  const owner: Caller = { user, workspace, role: "owner", connection: null, ...origin };
  await record(tx, owner, {
    action: "workspaces.created",
    tool: null,
    summary: `created the workspace “${workspace.name}”`,
    target: workspaceTarget(workspace),
    after: { name: workspace.name, timeZone: workspace.timeZone },
  });
  return owner;
}

const newWorkspace = z.object({ name: fields.name, timeZone: fields.timeZone.catch("UTC") });

/** Not an operation, because a person with no workspace has no seat to call one from. */
export function foundOwnWorkspace(input: unknown, origin: Origin, session: Session | null) {
  const values = parseInput(newWorkspace, input);
  return systemDb().transaction(async (tx) => {
    const user = await lockSignedInUser(tx, session);
    if ((await tx.$count(memberships, eq(memberships.userId, user.id))) >= LIMITS.workspacesPerPerson) {
      throw new Refusal(
        "LIMIT_EXCEEDED",
        `You have reached the limit of ${LIMITS.workspacesPerPerson} workspaces.`,
        "Leave or delete one first.",
      );
    }
    return createWorkspace(tx, user, values, origin);
  });
}
