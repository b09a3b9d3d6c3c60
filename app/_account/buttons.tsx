"use client";

import type { ReactNode } from "react";
import type { ButtonLook } from "@/app/_ui/button";
import { Form, Submit } from "@/app/_ui/form";
import { useAction } from "@/app/_ui/use-act";
import { signInWithProvider, signOutAndReturn } from "@/app/sign-in/actions";
import { acceptInvitation, createSampleWorkspace } from "./actions";

type Props = ButtonLook & { children: ReactNode };

export function SsoButton({ next, ...button }: Props & { next: string }) {
  return (
    <Form call={useAction(signInWithProvider, { refresh: false })} input={() => next}>
      <Submit variant="secondary" {...button} />
    </Form>
  );
}

export function SignOutButton({ next, ...button }: Props & { next: string }) {
  return (
    <Form call={useAction(signOutAndReturn)} input={() => next}>
      <Submit {...button} />
    </Form>
  );
}

export function AcceptButton({ which, ...button }: Props & { which: Parameters<typeof acceptInvitation>[0] }) {
  return (
    <Form call={useAction(acceptInvitation)} input={() => which}>
      <Submit {...button} />
    </Form>
  );
}

export function SampleButton(look: ButtonLook) {
  return (
    <Form call={useAction(createSampleWorkspace)} input={() => Intl.DateTimeFormat().resolvedOptions().timeZone}>
      <Submit variant="secondary" {...look}>
        Explore a sample workspace
      </Submit>
    </Form>
  );
}
