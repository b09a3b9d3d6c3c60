import { MessageSquare, Workflow } from "lucide-react";
import { ButtonLink } from "@/app/_ui/button";
import { NAME_FILTERS, NamedList } from "@/app/_ui/named-list";
import { PageHeader } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { EmptyState } from "@/app/_ui/states";
import { RowLink } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { WorkflowBadges } from "./badges";
import { ImportWorkflow, NewWorkflow } from "./new-workflow";

export const metadata = { title: "Workflows" };

export default async function Workflows({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const filters = readFilters(NAME_FILTERS, await searchParams);
  const page = await load("list_workflows", { teamId, ...filters });
  const pages = pagesOf(teamId);
  const mayEdit = may(await seatIn(teamId), "edit");
  const empty = (
    <EmptyState
      icon={Workflow}
      title="No workflows yet"
      action={<ButtonLink href={pages.accountMcp}>Connect a client</ButtonLink>}
    >
      {mayEdit
        ? "Build one with New workflow, or connect an AI client and ask it to write one."
        : "Those that your team builds will be listed here."}
    </EmptyState>
  );
  return (
    <>
      <PageHeader
        title="Workflows"
        description="Each stays a draft until someone publishes it."
        actions={
          mayEdit && (
            <>
              <ImportWorkflow teamId={teamId} />
              <NewWorkflow teamId={teamId} />
            </>
          )
        }
      />
      <NamedList
        noun="workflows"
        path={pages.workflows}
        filters={filters}
        page={page}
        rowKey={({ workflowId }) => workflowId}
        empty={empty}
        columns={[
          {
            header: "Name",
            className: "md:w-1/2",
            cell: ({ workflowId, name }) => <RowLink href={pages.workflow(workflowId)}>{name}</RowLink>,
          },
          { header: "State", cell: (workflow) => <WorkflowBadges workflow={workflow} /> },
          {
            header: "Chat",
            unlabelled: true,
            className: "md:py-0! max-md:empty:hidden",
            cell: ({ workflowId, name, isChat }) =>
              isChat && (
                <ButtonLink
                  size="sm"
                  href={pages.workflowChat(workflowId)}
                  prefetch={false}
                  aria-label={`Chat with ${name}`}
                >
                  <MessageSquare />
                  Chat
                </ButtonLink>
              ),
          },
          {
            header: "Revision",
            align: "right",
            className: "text-muted",
            hideOnPhone: true,
            cell: ({ revision }) => revision,
          },
          {
            header: "Changed",
            align: "right",
            className: "whitespace-nowrap text-muted",
            cell: ({ updatedAt }) => <Time value={updatedAt} />,
          },
        ]}
      />
    </>
  );
}
