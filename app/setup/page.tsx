import { ButtonLink } from "@/app/_ui/button";
import { CentredPage } from "@/app/_ui/centred";
import { greenroom } from "@/lib/transports/web/services";
import { SetupForm } from "./setup-form";

export const metadata = { title: "Set up" };

export default async function Setup({ searchParams }: { searchParams: Promise<{ token?: string | string[] }> }) {
  const token = String((await searchParams).token ?? "");
  const state = await greenroom().setupState(token);
  if (state === "done") {
    return (
      <CentredPage title="Greenroom is already set up" description="The set-up link works only once.">
        <ButtonLink href="/sign-in" variant="primary" className="w-full">
          Go to sign-in
        </ButtonLink>
      </CentredPage>
    );
  }
  if (state === "wrong-link") {
    return (
      <CentredPage
        title="Open the set-up link"
        description="Greenroom has no owner yet. The server printed a link when it started: open the whole of it to create one."
      />
    );
  }
  return (
    <CentredPage
      title="Set up Greenroom"
      description="Create your account and the first workspace, which you will own."
    >
      <SetupForm token={token} />
    </CentredPage>
  );
}
