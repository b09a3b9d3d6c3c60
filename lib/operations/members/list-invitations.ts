import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { invitations } from "@/db/schema/accounts";
import { INVITABLE_ROLES } from "@/lib/access/levels";
import { openInvitations } from "@/lib/access/members/invitations";
import { defineQuery } from "../define";
import { olderThan, pageInput, pageOf, pageOutput } from "../paging";

export const listInvitations = defineQuery({
  name: "list_invitations",
  toolset: "admin",
  title: "List invitations",
  description: "Lists the invitations that can still be accepted, newest first. No link is shown.",
  permission: "administer",
  input: pageInput,
  output: pageOutput(
    z.object({
      invitationId: z.string(),
      email: z.string(),
      role: z.enum(INVITABLE_ROLES),
      inviter: z.object({ name: z.string(), email: z.string() }),
      expiresAt: z.string(),
    }),
  ),
  async handle({ tx, caller }, { cursor, limit }) {
    const which = and(eq(invitations.workspaceId, caller.workspace.id), olderThan(invitations.id, cursor));
    const rows = await openInvitations(tx, which).limit(limit + 1);
    const items = rows.map(({ invitation: { id, email, role, expiresAt }, inviter }) => ({
      invitationId: id,
      email,
      role,
      inviter,
      expiresAt: expiresAt.toISOString(),
    }));
    return pageOf(caller, items, limit, (item) => item.invitationId);
  },
});
