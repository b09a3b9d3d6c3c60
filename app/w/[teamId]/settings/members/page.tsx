import { MailPlus } from "lucide-react";
import { ROLE_DETAILS } from "@/app/_account/roles";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { Section } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { AdminsOnly, EmptyState } from "@/app/_ui/states";
import { Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import type { ResultOf } from "@/lib/operations/catalogue";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { greenroom } from "@/lib/transports/web/services";
import { Invite } from "./invite";
import { MemberMenu } from "./member-menu";

export const metadata = { title: "Members" };

function Invitations({ items, nextCursor }: ResultOf<"list_invitations">) {
  return (
    <Section title="Open invitations" description={`Each works once, within ${LIMITS.invitationDays} days.`}>
      <Table
        label="Open invitations"
        rows={items}
        rowKey={({ invitationId }) => invitationId}
        empty={
          <EmptyState icon={MailPlus} title="No open invitations">
            Invite someone, and they are listed here until they join.
          </EmptyState>
        }
        columns={[
          { header: "Email", cell: ({ email }) => email, className: "font-medium wrap-anywhere" },
          { header: "Role", cell: ({ role }) => ROLE_DETAILS[role].label },
          { header: "Invited by", cell: ({ inviter }) => inviter.name },
          { header: "Expires", cell: ({ expiresAt }) => <Time value={expiresAt} /> },
          {
            header: "Actions",
            unlabelled: true,
            align: "right",
            cell: ({ invitationId, email }) => (
              <Confirm
                trigger={
                  <Button size="sm" variant="ghost">
                    Revoke
                  </Button>
                }
                title="Revoke this invitation?"
                description={`The link for ${email} stops working at once.`}
                name="revoke_invitation"
                input={{ invitationId }}
                confirm="Revoke"
                success="Invitation revoked"
                danger
              />
            ),
          },
        ]}
      />
      <Paging nextCursor={nextCursor} param="invitations" label="Pages of invitations" />
    </Section>
  );
}

export default async function Members({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const seat = await seatIn(teamId);
  if (!may(seat, "administer")) return <AdminsOnly what="manage members" />;
  const cursors = readFilters({ cursor: fields.email, invitations: fields.id("") }, await searchParams);
  const [members, invitations] = await Promise.all([
    load("list_members", { teamId, cursor: cursors.cursor }),
    load("list_invitations", { teamId, cursor: cursors.invitations }),
  ]);
  const isOwner = may(seat, "own");
  const sendsMail = greenroom().sendsMail();
  // Where nothing could confirm an address, the mark would be on everyone and say nothing.
  const canConfirm = sendsMail || greenroom().singleSignOn() !== null;
  return (
    <>
      <Section
        title="Members"
        description="A person's role also limits what their connections can do."
        actions={<Invite sendsMail={sendsMail} />}
      >
        <Table
          label="Members"
          rows={members.items}
          rowKey={({ userId }) => userId}
          columns={[
            {
              header: "Person",
              className: "wrap-anywhere max-md:pr-8",
              cell: ({ userId, name, email, emailConfirmed }) => (
                <>
                  <p className="font-medium">
                    {name} {userId === seat.user.id && <Badge>You</Badge>}
                  </p>
                  <p className="text-muted">
                    {email} {canConfirm && !emailConfirmed && <Badge tone="warn">Unconfirmed</Badge>}
                  </p>
                </>
              ),
            },
            { header: "Role", cell: ({ role }) => ROLE_DETAILS[role].label },
            { header: "Joined", cell: ({ joinedAt }) => <Time value={joinedAt} style="day" /> },
            {
              header: "Actions",
              unlabelled: true,
              align: "right",
              className: "max-md:absolute max-md:top-2.5 max-md:right-3",
              cell: (member) =>
                (isOwner || member.role !== "owner") && (
                  <MemberMenu member={member} isOwner={isOwner} isSelf={member.userId === seat.user.id} />
                ),
            },
          ]}
        />
        <Paging nextCursor={members.nextCursor} />
      </Section>
      <Invitations {...invitations} />
    </>
  );
}
