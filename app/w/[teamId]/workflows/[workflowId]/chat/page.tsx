import { MessageSquare } from "lucide-react";
import { ButtonLink } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { Card } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { EmptyState } from "@/app/_ui/states";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { KeepHeaderCurrent } from "../_header/current";
import { Conversation } from "./conversation";

export const metadata = { title: "Chat" };

export default async function ChatPage({ params }: WorkspacePage<"workflowId">) {
  const { teamId, workflowId } = await params;
  const [seat, { definition, isChat, updatedAt }, { sample }] = await Promise.all([
    seatIn(teamId),
    load("get_workflow", { teamId, workflowId }),
    load("check_trigger_sample", { teamId, workflowId }),
  ]);
  const toSteps = (
    <ButtonLink size="sm" href={pagesOf(teamId).workflow(workflowId)}>
      Open the steps
    </ButtonLink>
  );
  if (!isChat || !may(seat, "test")) {
    return (
      <Card>
        <EmptyState
          icon={MessageSquare}
          title={isChat ? "Viewers cannot chat" : "This workflow does not start on a chat message"}
          action={toSteps}
        >
          {isChat ? "Each message runs a test, which takes a member." : "Give it a Chat trigger to talk to it here."}
        </EmptyState>
      </Card>
    );
  }
  const responders = (definition?.steps ?? []).filter(({ saveAs }) => saveAs === "response");
  const { message: _message, history: _history, ...inputs } = sample;
  return (
    <div className="mx-auto max-w-3xl space-y-3">
      <KeepHeaderCurrent updatedAt={updatedAt} />
      {responders.length === 0 && definition?.output === undefined && (
        <Notice tone="warn" title="Nothing writes @.response, so this chat has no reply" action={toSteps}>
          Open the step that gives the answer, and save its output as “response”.
        </Notice>
      )}
      <Conversation
        workflowId={workflowId}
        responders={responders.map(({ step_number }) => step_number)}
        hasOutput={definition?.output !== undefined}
        inputs={inputs}
      />
    </div>
  );
}
