"use client";

import { resetPassword } from "@/app/_account/actions";
import { NewPassword } from "@/app/_account/new-password";
import { Form, Submit } from "@/app/_ui/form";
import { useAction } from "@/app/_ui/use-act";

export function ResetForm({ token, email }: { token: string; email: string }) {
  return (
    <Form call={useAction(resetPassword)} input={({ text }) => ({ token, password: text("password") })}>
      <NewPassword email={email} />
      <Submit className="w-full">Set password and sign in</Submit>
    </Form>
  );
}
