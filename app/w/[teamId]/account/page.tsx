import { redirect } from "next/navigation";
import { ActionRow } from "@/app/_account/action-row";
import { SsoButton } from "@/app/_account/buttons";
import { ButtonLink } from "@/app/_ui/button";
import { Card, Section } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { pagesOf } from "@/lib/links";
import { currentProfile } from "@/lib/transports/web/account";
import { greenroom } from "@/lib/transports/web/services";
import { PasswordForm, ProfileForm, SignOutEverywhere } from "./forms";

export const metadata = { title: "Your account" };

export default async function Account({ params }: WorkspacePage) {
  const { name, email, emailConfirmed, hasPassword } = (await currentProfile()) ?? redirect("/sign-in");
  const provider = greenroom().singleSignOn()?.name;
  return (
    <>
      <Section title="Profile" description="The same in all of your workspaces.">
        <Card className="divide-y">
          <ProfileForm name={name} email={email} />
          {provider && !emailConfirmed && (
            <ActionRow
              title="Confirm your address"
              action={<SsoButton next={pagesOf((await params).teamId).account}>Confirm with {provider}</SsoButton>}
            >
              Do it here to keep your password and connections. Signing in with {provider} first would end them.
            </ActionRow>
          )}
        </Card>
      </Section>
      <Section title="Password">
        <Card>
          {hasPassword ? (
            <PasswordForm email={email} />
          ) : (
            <ActionRow title="You have no password" action={<ButtonLink href="/forgot-password">Set one</ButtonLink>}>
              You sign in with {provider ?? "single sign-on"}.
            </ActionRow>
          )}
        </Card>
      </Section>
      <Section title="Sessions">
        <Card>
          <ActionRow title="Sign out everywhere" action={<SignOutEverywhere />}>
            For a lost laptop, or a shared computer that you left signed in.
          </ActionRow>
        </Card>
      </Section>
    </>
  );
}
