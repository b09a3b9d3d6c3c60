"use client";

import { useState } from "react";
import { buttonClass } from "@/app/_ui/button";
import { CentredPage } from "@/app/_ui/centred";
import { Form, Submit } from "@/app/_ui/form";
import { GrantFields, readGrant } from "@/app/_ui/grant-fields";
import { useAction } from "@/app/_ui/use-act";
import { useWorkspaceChoice, WorkspaceChoice } from "@/app/_ui/workspace-choice";
import type { Consent } from "@/lib/access/oauth/authorization";
import type { InputOf } from "@/lib/operations/catalogue";
import { act } from "@/lib/transports/web/actions";
import { WhoAsks } from "./who-asks";

export function ConsentForm({ consent, request }: { consent: Consent; request: string }) {
  const { client, destination, workspaces, cancelUrl } = consent;
  const [returnTo, setReturnTo] = useState<string>();
  const choice = useWorkspaceChoice(workspaces);
  const [teamId, ...otherTeamIds] = choice.teamIds;
  const call = useAction((input: InputOf<"approve_client">) => act("approve_client", input), {
    refresh: false,
    onDone(result) {
      setReturnTo(result.returnTo);
      location.assign(result.returnTo);
    },
  });

  // An app's own scheme opens the app and leaves this page showing.
  if (returnTo) {
    return (
      <CentredPage title={`${client.name} is approved`} description="Once it has opened, you can close this tab.">
        <a href={returnTo} className={buttonClass({ className: "w-full" })}>
          <span className="truncate">Return to {destination.name}</span>
        </a>
      </CentredPage>
    );
  }
  return (
    <CentredPage
      title={`Connect ${client.name}?`}
      description="Go on only if you have just asked this client to connect to Greenroom."
      wide
    >
      <WhoAsks {...consent} />
      <Form
        call={call}
        input={(values) => ({
          ...readGrant<InputOf<"approve_client">["level"]>(values),
          request,
          teamId,
          otherTeamIds,
        })}
      >
        <WorkspaceChoice {...choice} />
        <GrantFields most={choice.most} />
        <p className="text-xs text-muted">
          What it does is logged in Activity. You can change or end this at any time, in Your account → MCP.
        </p>
        <div className="grid grid-cols-2 gap-2">
          <a href={cancelUrl} className={buttonClass()}>
            Cancel
          </a>
          <Submit disabled={!teamId}>Connect</Submit>
        </div>
      </Form>
    </CentredPage>
  );
}
