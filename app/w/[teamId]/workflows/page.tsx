import { MessageSquare, Workflow } from "lucide-react";
import { z } from "zod";
import { ButtonLink } from "@/app/_ui/button";
import { FilterBar, SearchFilter } from "@/app/_ui/filters";
import { PageHeader } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { EmptyState, NoMatches } from "@/app/_ui/states";
import { RowLink, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { plainText } from "@/lib/fields";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { WorkflowBadges } from "./badges";
import { ImportWorkflow, NewWorkflow } from "./new-workflow";

export const metadata = { title: "Workflows" };

export default async function Workflows({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const filters = readFilters({ search: plainText(200), cursor: z.guid() }, await searchParams);
  const { items, nextCursor } = await load("list_workflows", { teamId, ...filters });
  const pages = pagesOf(teamId);
  const mayEdit = may(await seatIn(teamId), "edit");
  const isFiltered = Object.keys(filters).length > 0;
  const empty = isFiltered ? (
    <NoMatches noun="workflows" clear={pages.workflows} />
  ) : (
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
      <div className="space-y-3">
        {(isFiltered || items.length > 0) && (
          <FilterBar>
            <SearchFilter name="search" label="Search by name" />
          </FilterBar>
        )}
        <Table
          label="Workflows"
          terse
          rows={items}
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
        <Paging nextCursor={nextCursor} />
      </div>
    </>
  );
}
