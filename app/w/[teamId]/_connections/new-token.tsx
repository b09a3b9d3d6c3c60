"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { CodeBlock } from "@/app/_ui/code";
import { Close, DialogActions, Sheet } from "@/app/_ui/dialog";
import { Checkbox } from "@/app/_ui/field";
import { ActForm, type FormValues, Submit } from "@/app/_ui/form";
import { Notice } from "@/app/_ui/notice";
import { type Grantable, useWorkspaceChoice, WorkspaceChoice } from "@/app/_ui/workspace-choice";
import type { ResultOf } from "@/lib/operations/catalogue";
import { ClientSetup } from "./client-setup";
import { ConnectionFields, readConnection } from "./connection-fields";

interface Props {
  teamId: string;
  workspaces: Grantable[];
}

/** It lives inside the sheet, so the token is gone from the page once that closes. */
function Steps({ teamId, workspaces }: Props) {
  const [made, setMade] = useState<ResultOf<"create_connection">>();
  const choice = useWorkspaceChoice(workspaces, teamId);
  if (!made) {
    const input = (values: FormValues) => ({
      ...readConnection(values),
      kind: values.checked("apiKey") ? ("api_key" as const) : ("token" as const),
      otherTeamIds: choice.teamIds.filter((id) => id !== teamId),
    });
    return (
      <ActForm name="create_connection" input={input} onDone={setMade}>
        <ConnectionFields most={choice.most} />
        {workspaces.length > 1 && <WorkspaceChoice {...choice} />}
        <Checkbox
          name="apiKey"
          label="Make it an API key"
          hint="For a program. It also gets a secret to sign its requests with."
        />
        <DialogActions>
          <Submit>Create token</Submit>
        </DialogActions>
      </ActForm>
    );
  }
  return (
    <>
      <Notice tone="good" role="status" title="Your token is ready. Copy it now.">
        It is shown only this once. Anyone who has it can do what this connection may.
      </Notice>
      <CodeBlock label="Token" text={made.token} />
      {made.keyId && <CodeBlock label="Key ID" text={made.keyId} />}
      {made.signingSecret && <CodeBlock label="Signing secret" text={made.signingSecret} />}
      <ClientSetup mcpUrl={made.mcpUrl} token={made.token} />
      <div className="flex justify-end">
        <Close variant="primary">Done</Close>
      </div>
    </>
  );
}

export function NewToken(props: Props) {
  const trigger = (
    <Button variant="primary">
      <Plus />
      New token
    </Button>
  );
  return (
    <Sheet
      trigger={trigger}
      title="New token"
      description="It connects one client, which acts in your name."
      deliberate
    >
      <Steps {...props} />
    </Sheet>
  );
}
