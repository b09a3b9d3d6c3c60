import { redirect } from "next/navigation";
import { AcceptButton, SampleButton, SignOutButton } from "@/app/_account/buttons";
import { ButtonLink } from "@/app/_ui/button";
import { CentredPage } from "@/app/_ui/centred";
import { currentProfile } from "@/lib/transports/web/account";
import { currentSession } from "@/lib/transports/web/auth";
import { currentSeats } from "@/lib/transports/web/dashboard";
import { greenroom } from "@/lib/transports/web/services";
import { WorkspaceForm } from "./workspace-form";

export const metadata = { title: "New workspace" };

export default async function NewWorkspace() {
  const profile = (await currentProfile()) ?? redirect("/sign-in?next=/new-workspace");
  const hasOne = (await currentSeats()).length > 0;
  const invitations = await greenroom().invitationsFor(await currentSession());
  return (
    <CentredPage
      title={invitations.length > 0 ? "Join or create a workspace" : "Create a workspace"}
      description={
        hasOne
          ? "Each has its own workflows, members, secrets and safeguards."
          : `${profile.email} is in no workspace. Create one, or ask an admin for an invitation.`
      }
    >
      {invitations.length > 0 && (
        <ul aria-label="Invitations" className="space-y-3 border-b pb-4">
          {invitations.map(({ invitationId, workspace, inviter, role }) => (
            <li key={invitationId} className="flex items-center justify-between gap-3">
              <div className="min-w-0">
                <p className="font-medium">{workspace}</p>
                <p className="text-xs text-muted">
                  Invited as {role} by {inviter.email}
                </p>
              </div>
              <AcceptButton which={{ invitationId }} variant="secondary">
                Join<span className="sr-only"> {workspace}</span>
              </AcceptButton>
            </li>
          ))}
        </ul>
      )}
      <WorkspaceForm />
      <SampleButton className="w-full" />
      {hasOne ? (
        <ButtonLink href="/" variant="ghost" className="w-full">
          Cancel
        </ButtonLink>
      ) : (
        <SignOutButton next="/sign-in" variant="ghost" className="w-full">
          Sign out
        </SignOutButton>
      )}
    </CentredPage>
  );
}
