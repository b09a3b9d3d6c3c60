"use client";

import { UserPlus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { CodeBlock } from "@/app/_ui/code";
import { Close, DialogActions, Prompt } from "@/app/_ui/dialog";
import { Checkbox, Field, Input } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { Notice } from "@/app/_ui/notice";
import { INVITABLE_ROLES } from "@/lib/access/levels";
import type { ResultOf } from "@/lib/operations/catalogue";
import { RoleChoice } from "./role-choice";

const DELIVERIES = {
  emailed: { tone: "good", title: "Invitation sent", text: "If the email does not arrive, give them this link." },
  email_failed: {
    tone: "warn",
    title: "The email could not be sent",
    text: "Give them this link instead. The server's log has the cause.",
  },
  link_only: { tone: "good", title: "Invitation created", text: "Give them this link. It is shown only now." },
} as const;

function InviteSteps({ sendsMail }: { sendsMail: boolean }) {
  const [made, setMade] = useState<ResultOf<"create_invitation">>();
  if (made) {
    const { tone, title, text } = DELIVERIES[made.delivery];
    return (
      <div className="space-y-4">
        <Notice role="status" tone={tone} title={title}>
          {text}
        </Notice>
        <CodeBlock label="Invitation link" text={made.link} />
        <div className="flex justify-end">
          <Close variant="primary">Done</Close>
        </div>
      </div>
    );
  }
  return (
    <ActForm
      name="create_invitation"
      input={({ text, checked }) => ({
        email: text("email"),
        role: INVITABLE_ROLES.find((role) => role === text("role")),
        sendEmail: checked("sendEmail"),
      })}
      onDone={setMade}
    >
      <Field label="Email" name="email">
        <Input type="email" autoComplete="off" required />
      </Field>
      <RoleChoice roles={INVITABLE_ROLES} current="member" />
      {sendsMail && <Checkbox name="sendEmail" label="Send the invitation by email" defaultChecked />}
      <DialogActions>
        <Submit>Invite</Submit>
      </DialogActions>
    </ActForm>
  );
}

export function Invite({ sendsMail }: { sendsMail: boolean }) {
  const trigger = (
    <Button variant="primary">
      <UserPlus />
      Invite someone
    </Button>
  );
  return (
    <Prompt trigger={trigger} title="Invite someone" description="The invitation is for one address, and works once.">
      <InviteSteps sendsMail={sendsMail} />
    </Prompt>
  );
}
