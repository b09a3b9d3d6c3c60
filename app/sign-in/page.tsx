import Link from "next/link";
import { redirect } from "next/navigation";
import { SingleSignOn } from "@/app/_account/single-sign-on";
import { CentredPage } from "@/app/_ui/centred";
import { RefusalNotice } from "@/app/_ui/notice";
import type { SsoRefusal } from "@/lib/access/accounts/single-sign-on";
import { currentProfile } from "@/lib/transports/web/account";
import { currentSeats } from "@/lib/transports/web/dashboard";
import { greenroom } from "@/lib/transports/web/services";
import { ownPath } from "./own-path";
import { SignInForm } from "./sign-in-form";

export const metadata = { title: "Sign in" };

const SSO_REFUSALS = new Map<unknown, { message: string; hint: string }>(
  Object.entries({
    unverified: {
      message: "Your provider did not confirm your email address.",
      hint: "Verify it there, or sign in with a password.",
    },
    "not-invited": {
      message: "That address has no account or invitation here.",
      hint: "Ask an admin of your workspace to invite it.",
    },
    "other-identity": {
      message: "That address is linked to another identity at your provider.",
      hint: "If the account is yours, reset its password, which also undoes the link.",
    },
  } satisfies Record<SsoRefusal, object>),
);

const FAILED = {
  message: "Signing in did not work.",
  hint: "Try again. If it keeps failing, tell whoever runs this server.",
};

export default async function SignIn({ searchParams }: { searchParams: Promise<{ next?: unknown; error?: unknown }> }) {
  const { next: wanted, error } = await searchParams;
  const next = ownPath(wanted);
  if (!error && (await currentProfile())) {
    // Any other page would send a person with no workspace back here.
    redirect((await currentSeats()).length > 0 || next.startsWith("/invitation") ? next : "/new-workspace");
  }
  if ((await greenroom().setupState("")) !== "done") redirect("/setup");
  return (
    <CentredPage title="Sign in to Greenroom">
      <RefusalNotice error={error ? (SSO_REFUSALS.get(error) ?? FAILED) : null} />
      <SingleSignOn next={next} />
      <SignInForm afterError={Boolean(error)} />
      <p className="text-center">
        <Link href="/forgot-password" className="rounded-xs text-muted hover:text-ink hover:underline">
          Forgot your password?
        </Link>
      </p>
    </CentredPage>
  );
}
