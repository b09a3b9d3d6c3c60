"use client";

import { Field, Input } from "@/app/_ui/field";
import { Form, Submit } from "@/app/_ui/form";
import { useAction } from "@/app/_ui/use-act";
import { setUp } from "./actions";

export function SetupForm({ token }: { token: string }) {
  return (
    <Form
      call={useAction(setUp)}
      input={({ text }) => ({
        token,
        name: text("name"),
        email: text("email"),
        password: text("password"),
        workspace: text("workspace"),
        timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      })}
    >
      <Field label="Your name" name="name">
        <Input autoComplete="name" required autoFocus />
      </Field>
      <Field label="Email" name="email">
        <Input type="email" autoComplete="username" required />
      </Field>
      <Field label="Password" name="password" hint="12 characters or more.">
        <Input type="password" autoComplete="new-password" required />
      </Field>
      <Field label="Workspace name" name="workspace" hint="Usually your team or company.">
        <Input autoComplete="organization" required />
      </Field>
      <Submit className="w-full">Create workspace</Submit>
    </Form>
  );
}
