"use client";

import { useState } from "react";
import { requestReset } from "@/app/_account/actions";
import { Field, Input } from "@/app/_ui/field";
import { Form, Submit } from "@/app/_ui/form";
import { Notice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-act";
import { LIMITS } from "@/lib/limits";

export function RequestForm() {
  const [sentTo, setSentTo] = useState<string>();
  const call = useAction(requestReset, { refresh: false, onDone: ({ email }) => setSentTo(email) });
  if (sentTo) {
    return (
      <Notice tone="good" role="status" title="Check your email">
        If {sentTo} has an account, a link is on its way. It works once, within {LIMITS.resetLinkMinutes} minutes.
      </Notice>
    );
  }
  return (
    <Form call={call} input={({ text }) => ({ email: text("email") })}>
      <Field label="Email" name="email">
        <Input type="email" autoComplete="username" required autoFocus />
      </Field>
      <Submit className="w-full">Send link</Submit>
    </Form>
  );
}
