import { redirect } from "next/navigation";
import { CentredPage } from "@/app/_ui/centred";
import { currentSeats } from "@/lib/transports/web/dashboard";
import { greenroom } from "@/lib/transports/web/services";
import { ownPath } from "./own-path";
import { SignInForm } from "./sign-in-form";

export const metadata = { title: "Sign in" };

export default async function SignIn({ searchParams }: { searchParams: Promise<{ next?: unknown }> }) {
  if ((await currentSeats()).length > 0) redirect(ownPath((await searchParams).next));
  if ((await greenroom().setupState("")) !== "done") redirect("/setup");
  return (
    <CentredPage title="Sign in to Greenroom">
      <SignInForm />
    </CentredPage>
  );
}
