"use client";

import { useRouter } from "next/navigation";
import { Field, Input } from "@/app/_ui/field";
import { Form, Submit } from "@/app/_ui/form";
import { useAction } from "@/app/_ui/use-act";
import { signInWithPassword } from "./actions";

/** The new cookie renders the page again, and the page then sends the person on, unless it is showing an error. */
export function SignInForm({ afterError }: { afterError: boolean }) {
  const router = useRouter();
  const call = useAction(signInWithPassword, { refresh: false, onDone: () => afterError && router.replace("/") });
  return (
    <Form call={call} input={({ text }) => ({ email: text("email"), password: text("password") })}>
      <Field label="Email" name="email">
        <Input type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password" name="password">
        <Input type="password" autoComplete="current-password" required />
      </Field>
      <Submit className="w-full">Sign in</Submit>
    </Form>
  );
}
