"use client";

import { acceptWithNewAccount } from "@/app/_account/actions";
import { NewPassword } from "@/app/_account/new-password";
import { Field, Input } from "@/app/_ui/field";
import { Form, Submit } from "@/app/_ui/form";
import { useAction } from "@/app/_ui/use-act";

export function JoinForm({ token, email }: { token: string; email: string }) {
  const call = useAction(acceptWithNewAccount);
  return (
    <Form call={call} input={({ text }) => ({ token, name: text("name"), password: text("password") })}>
      <Field label="Your name" name="name">
        <Input autoComplete="name" required autoFocus />
      </Field>
      <NewPassword email={email} label="Password" />
      <Submit className="w-full">Create account and join</Submit>
    </Form>
  );
}
