import { z } from "zod";
import { invitations } from "@/db/schema/accounts";
import { invitationNamed, invitationTarget } from "@/lib/access/members/invitations";
import { takeMembersTurn } from "@/lib/access/members/membership";
import { notFound } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { defineChange } from "../define";

export const revokeInvitation = defineChange({
  name: "revoke_invitation",
  toolset: "admin",
  title: "Revoke an invitation",
  description: "Ends an invitation (invitationId from list_invitations), so that its links no longer work.",
  permission: "administer",
  action: "invitations.revoked",
  destructive: true,
  input: { invitationId: fields.id("From list_invitations or create_invitation.") },
  output: z.object({ invitationId: z.string() }),
  async handle({ tx, caller }, { invitationId }) {
    await takeMembersTurn(tx, caller, "administer");
    const [revoked] = await tx
      .delete(invitations)
      .where(invitationNamed(caller.workspace.id, invitationId))
      .returning();
    if (!revoked) throw notFound("invitation", invitationId, "list_invitations");
    const { email, role } = revoked;
    return {
      result: { invitationId },
      entry: {
        summary: `revoked the invitation to ${email}`,
        target: invitationTarget(revoked),
        before: { email, role },
      },
    };
  },
});
