import type { ReactNode } from "react";
import { PageHeader } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { TabLinks } from "@/app/_ui/tabs";
import { Time } from "@/app/_ui/time";
import { isAdmin } from "@/lib/access/levels";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { WorkflowBadges } from "../badges";
import { WorkflowActions } from "./_header/actions";
import { WorkflowProvider } from "./_header/current";

type Props = Pick<WorkspacePage<"workflowId">, "params"> & { children: ReactNode };

/** Gives a workflow's pages their heading and tabs, so they start with a Section. */
export default async function WorkflowLayout({ params, children }: Props) {
  const { teamId, workflowId } = await params;
  const seat = await seatIn(teamId);
  const { definition: _definition, ...workflow } = await load("get_workflow", { teamId, workflowId });
  const allowed = {
    edit: may(seat, "edit"),
    operate: may(seat, "operate"),
    override: may(seat, "approve"),
    hide: workflow.authorId === seat.user.id || isAdmin(seat.role),
  };
  const pages = pagesOf(teamId);
  const tabs = [
    { label: "Steps", href: pages.workflow(workflowId) },
    ...(workflow.isChat ? [{ label: "Chat", href: pages.workflowChat(workflowId) }] : []),
    { label: "Cases", href: pages.workflowCases(workflowId) },
    { label: "Runs", href: pages.workflowRuns(workflowId) },
    { label: "Revisions", href: pages.workflowRevisions(workflowId) },
  ];
  return (
    <WorkflowProvider teamId={teamId} workflow={workflow} may={allowed}>
      <div className="space-y-3">
        <PageHeader
          back={{ href: pages.workflows, label: "Workflows" }}
          title={workflow.name}
          badges={<WorkflowBadges workflow={workflow} />}
          description={
            <>
              Revision {workflow.revision}, changed <Time value={workflow.updatedAt} />
            </>
          }
          actions={<WorkflowActions />}
        />
        <TabLinks label="Workflow" tabs={tabs} />
      </div>
      <div className="space-y-8">{children}</div>
    </WorkflowProvider>
  );
}
