"use client";

import { useState } from "react";
import { changePassword, signOutEverywhere, updateProfile } from "@/app/_account/actions";
import { NewPassword } from "@/app/_account/new-password";
import { Button } from "@/app/_ui/button";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Input } from "@/app/_ui/field";
import { Form, Submit } from "@/app/_ui/form";
import { useAction } from "@/app/_ui/use-act";

export function ProfileForm({ name, email }: { name: string; email: string }) {
  const call = useAction(updateProfile, { success: "Name saved" });
  return (
    <Form call={call} input={({ text }) => ({ name: text("name") })} className="p-4">
      <div className="grid max-w-2xl gap-4 sm:grid-cols-2">
        <Field label="Name" name="name">
          <Input autoComplete="name" defaultValue={name} required />
        </Field>
        <Field label="Email">
          <Input value={email} disabled />
        </Field>
      </div>
      <Submit variant="secondary">Save name</Submit>
    </Form>
  );
}

export function PasswordForm({ email }: { email: string }) {
  // A new key empties the fields.
  const [changes, setChanges] = useState(0);
  const call = useAction(changePassword, {
    success: "Password changed. Your other sessions have ended.",
    onDone: () => setChanges(changes + 1),
  });
  return (
    <Form
      call={call}
      input={({ text }) => ({ currentPassword: text("currentPassword"), password: text("password") })}
      className="p-4"
    >
      <div key={changes} className="grid max-w-2xl gap-4 sm:grid-cols-2">
        <Field label="Current password" name="currentPassword">
          <Input type="password" autoComplete="current-password" required />
        </Field>
        <NewPassword email={email} />
      </div>
      <Submit variant="secondary">Change password</Submit>
    </Form>
  );
}

export function SignOutEverywhere() {
  const call = useAction(signOutEverywhere);
  return (
    <Prompt
      trigger={<Button>Sign out everywhere</Button>}
      title="Sign out everywhere?"
      description="Every browser is signed out, this one too. Your connections keep working: revoke those under MCP."
    >
      <Form call={call} input={() => null}>
        <DialogActions>
          <Submit>Sign out</Submit>
        </DialogActions>
      </Form>
    </Prompt>
  );
}
