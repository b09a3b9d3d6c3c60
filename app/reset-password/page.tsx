import { ButtonLink } from "@/app/_ui/button";
import { CentredPage } from "@/app/_ui/centred";
import { Notice } from "@/app/_ui/notice";
import { greenroom } from "@/lib/transports/web/services";
import { ResetForm } from "./reset-form";

export const metadata = { title: "Choose a new password" };

export default async function ResetPassword({
  searchParams,
}: {
  searchParams: Promise<{ token?: string | string[] }>;
}) {
  const token = String((await searchParams).token ?? "");
  const owner = await greenroom().resetLinkOwner(token);
  if (!owner) {
    return (
      <CentredPage title="This link no longer works" description="It has been used, or has expired.">
        <ButtonLink href="/forgot-password" variant="primary" className="w-full">
          Get a new link
        </ButtonLink>
      </CentredPage>
    );
  }
  return (
    <CentredPage title="Choose a new password" description={`For ${owner.email}. It signs you out everywhere else.`}>
      {!owner.emailConfirmed && (
        <Notice title="This also confirms your address">
          Any connections and invitations that this account has made will end, in case someone else made them.
        </Notice>
      )}
      <ResetForm token={token} email={owner.email} />
    </CentredPage>
  );
}
