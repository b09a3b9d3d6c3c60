import { and, eq, inArray, ne, notExists } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { z } from "zod";
import { systemDb } from "@/db/client";
import { connections, requestWindows, signingKeys, tokens } from "@/db/schema/connections";
import { oauthVouchers } from "@/db/schema/oauth";
import { workspaces } from "@/db/schema/tenants";
import { takeMembersTurn } from "@/lib/access/members/membership";
import { Refusal } from "@/lib/errors";
import { log } from "@/lib/log";
import { defineTask } from "../define";

const elsewhere = alias(connections, "elsewhere");

export const deleteWorkspace = defineTask({
  name: "delete_workspace",
  toolset: "admin",
  title: "Delete the workspace",
  description: "Deletes the workspace with all that it holds, its activity log included. There is no way back.",
  permission: "own",
  action: "workspaces.deleted",
  destructive: true,
  input: { name: z.string().trim().describe("The workspace's name, to confirm.") },
  output: z.object({}),
  async handle({ caller }, { name }) {
    const { id } = caller.workspace;
    // As the database's owner, because credentials belong to no workspace.
    await systemDb().transaction(async (tx) => {
      const { workspace } = await takeMembersTurn(tx, caller, "own");
      if (name !== workspace.name)
        throw new Refusal("INVALID_INPUT", "name: That is not this workspace's name.", `Type “${workspace.name}”.`);
      const reachesAnother = and(eq(elsewhere.grantId, connections.grantId), ne(elsewhere.workspaceId, id));
      const grants = tx
        .select({ grantId: connections.grantId })
        .from(connections)
        .where(and(eq(connections.workspaceId, id), notExists(tx.select().from(elsewhere).where(reachesAnother))));
      for (const table of [tokens, signingKeys, oauthVouchers, requestWindows])
        await tx.delete(table).where(inArray(table.grantId, grants));
      await tx.delete(workspaces).where(eq(workspaces.id, id));
    });
    // Its own log has gone with it.
    log.warn({ workspaceId: id, name, by: caller.user.email, address: caller.address }, "A workspace was deleted.");
    return {};
  },
});
