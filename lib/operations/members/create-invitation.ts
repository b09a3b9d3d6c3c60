import { and, eq } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { invitations } from "@/db/schema/accounts";
import { users } from "@/db/schema/tenants";
import { inWorkspace } from "@/db/workspace";
import { spend } from "@/lib/access/throttle";
import { INVITABLE_ROLES } from "@/lib/access/levels";
import { type Invitation, invitationTarget } from "@/lib/access/members/invitations";
import { findMember, takeMembersTurn } from "@/lib/access/members/membership";
import type { Caller } from "@/lib/access/seat";
import { hashToken, randomToken } from "@/lib/access/tokens";
import { record } from "@/lib/activity/record";
import { DAY_MS } from "@/lib/add-days";
import { config, linkTo } from "@/lib/config";
import { sendMail } from "@/lib/effects/mail";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { defineTask } from "../define";

const [name, action] = ["create_invitation", "invitations.created"] as const;

const linkFor = (token: string) => linkTo(`/invitation?token=${token}`);

const store = (caller: Caller, invitation: Omit<Invitation, "createdAt">) =>
  inWorkspace(invitation.workspaceId, async (tx) => {
    const { workspaceId, email, role, expiresAt } = invitation;
    await takeMembersTurn(tx, caller, "administer");
    if (await findMember(tx, workspaceId, eq(users.email, email)))
      throw new Refusal("INVALID_INPUT", `email: ${email} is a member already.`, "Change their role instead.");
    const [replaced] = await tx
      .delete(invitations)
      .where(and(eq(invitations.workspaceId, workspaceId), eq(invitations.email, email)))
      .returning();
    await tx.insert(invitations).values(invitation);
    await record(tx, caller, {
      action,
      tool: name,
      summary: `invited ${email} as ${role}`,
      target: invitationTarget(invitation),
      before: replaced && { email, role: replaced.role, expiresAt: replaced.expiresAt.toISOString() },
      after: { email, role, expiresAt: expiresAt.toISOString() },
    });
  });

export const createInvitation = defineTask({
  name,
  toolset: "admin",
  title: "Invite someone",
  description: `Invites an address, and returns a link that is shown this once and works once, within ${LIMITS.invitationDays} days. It replaces any open invitation to that address, and ends when you, or this connection, may no longer invite.`,
  permission: "administer",
  action,
  callsOut: true,
  input: {
    email: fields.email,
    role: z.enum(INVITABLE_ROLES).default("member"),
    sendEmail: z.boolean().default(true).describe("Also send it by email, where the server has SMTP set."),
  },
  output: z.object({
    invitationId: z.string(),
    link: z.string(),
    expiresAt: z.string(),
    delivery: z.enum(["emailed", "email_failed", "link_only"]).describe("Unless it was emailed, pass the link on."),
  }),
  async handle({ caller }, { email, role, sendEmail }) {
    const { user, workspace, connection } = caller;
    await spend(
      { key: `invitations by ${user.id}`, most: LIMITS.invitationsPerHour, minutes: 60 },
      `You have reached the limit of ${LIMITS.invitationsPerHour} invitations an hour.`,
    );
    const [id, token] = [uuid(), randomToken("gri")];
    const mailedToken = sendEmail && config().mail ? randomToken("gri") : null;
    const expiresAt = new Date(Date.now() + LIMITS.invitationDays * DAY_MS);
    await store(caller, {
      workspaceId: workspace.id,
      id,
      email,
      role,
      hash: hashToken(token),
      mailedHash: mailedToken && hashToken(mailedToken),
      inviterId: user.id,
      connectionId: connection?.id ?? null,
      expiresAt,
    });
    const made = { invitationId: id, link: linkFor(token), expiresAt: expiresAt.toISOString() };
    if (!mailedToken) return { ...made, delivery: "link_only" as const };
    const sent = await sendMail({
      to: email,
      subject: `Join “${workspace.name}” on Greenroom`,
      paragraphs: [
        `${user.name} (${user.email}) has invited you to the workspace “${workspace.name}”, with the role ${role}.`,
        linkFor(mailedToken),
        `The link works once, within ${LIMITS.invitationDays} days. Do not forward it: it shows that this address is yours.`,
      ],
    });
    return { ...made, delivery: sent ? ("emailed" as const) : ("email_failed" as const) };
  },
});
