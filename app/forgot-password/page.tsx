import { ButtonLink } from "@/app/_ui/button";
import { CentredPage } from "@/app/_ui/centred";
import { CodeBlock } from "@/app/_ui/code";
import { greenroom } from "@/lib/transports/web/services";
import { RequestForm } from "./request-form";

export const metadata = { title: "Forgot your password?" };

export default function ForgotPassword() {
  const sendsMail = greenroom().sendsMail();
  return (
    <CentredPage
      title="Forgot your password?"
      description={
        sendsMail
          ? "We will email you a link to choose a new one."
          : "This server sends no email. Ask whoever runs it for a link to choose a new one."
      }
    >
      {sendsMail ? (
        <RequestForm />
      ) : (
        <CodeBlock label="What they run" text="greenroom reset-password --email ADDRESS" />
      )}
      <ButtonLink href="/sign-in" variant="ghost" className="w-full">
        Back to sign-in
      </ButtonLink>
    </CentredPage>
  );
}
