import { AcceptButton, SignOutButton } from "@/app/_account/buttons";
import { ROLE_DETAILS } from "@/app/_account/roles";
import { SingleSignOn } from "@/app/_account/single-sign-on";
import { ButtonLink } from "@/app/_ui/button";
import { CentredPage } from "@/app/_ui/centred";
import { Notice } from "@/app/_ui/notice";
import { Facts } from "@/app/_ui/page";
import { withQuery } from "@/app/_ui/query";
import { currentProfile } from "@/lib/transports/web/account";
import { greenroom } from "@/lib/transports/web/services";
import { JoinForm } from "./join-form";

export const metadata = { title: "Invitation" };

async function NextStep({ token, email, hasAccount }: { token: string; email: string; hasAccount: boolean }) {
  const [profile, here] = [await currentProfile(), withQuery("/invitation", { token })];
  if (profile?.email === email) {
    return (
      <AcceptButton which={{ token }} className="w-full">
        Accept invitation
      </AcceptButton>
    );
  }
  if (profile) {
    return (
      <>
        <Notice tone="warn" title="This invitation is for someone else">
          You are signed in as {profile.email}.
        </Notice>
        <SignOutButton next={here} variant="secondary" className="w-full">
          Sign out
        </SignOutButton>
      </>
    );
  }
  if (hasAccount) {
    return (
      <>
        <ButtonLink href={withQuery("/sign-in", { next: here })} variant="primary" className="w-full">
          Sign in to accept
        </ButtonLink>
        <p className="text-xs text-muted">
          This address has an account. If you did not make it, reset its password: that shuts everyone else out.
        </p>
      </>
    );
  }
  return (
    <>
      <SingleSignOn next={here} />
      <JoinForm token={token} email={email} />
    </>
  );
}

export default async function Invitation({ searchParams }: { searchParams: Promise<{ token?: string | string[] }> }) {
  const token = String((await searchParams).token ?? "");
  const invitation = await greenroom().describeInvitation(token);
  if (!invitation) {
    return (
      <CentredPage
        title="This invitation no longer works"
        description="It has been used, revoked or has expired. Ask an admin of the workspace for a new one."
      >
        <ButtonLink href="/" className="w-full">
          Go to Greenroom
        </ButtonLink>
      </CentredPage>
    );
  }
  const { workspace, inviter, email, role, hasAccount } = invitation;
  return (
    <CentredPage title={`Join ${workspace}`} description={`${inviter.name} (${inviter.email}) has invited you.`}>
      <Facts className="grid-cols-[1fr_auto]! border-b pb-4" facts={{ For: email, Role: ROLE_DETAILS[role].label }} />
      <NextStep token={token} email={email} hasAccount={hasAccount} />
    </CentredPage>
  );
}
