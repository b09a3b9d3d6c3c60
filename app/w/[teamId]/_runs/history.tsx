import { Play } from "lucide-react";
import { z } from "zod";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { ButtonLink } from "@/app/_ui/button";
import { FilterBar, PeriodFilter, SelectFilter } from "@/app/_ui/filters";
import { optionsOf, periodOf, readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { EmptyState, NoMatches } from "@/app/_ui/states";
import { may } from "@/lib/access/permissions";
import { day } from "@/lib/fields";
import { pagesOf } from "@/lib/links";
import { isInFlight, RUN_KINDS, RUN_STATUSES } from "@/lib/runs/status";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { ConnectionFilter, MemberFilter, WorkflowFilter } from "./filters";
import { RunsTable } from "./runs-table";
import { KIND_LABELS, MODE_LABELS, STATUSES } from "./status";

const FILTERS = {
  workflowId: z.guid(),
  connectionId: z.guid(),
  userId: z.guid(),
  status: z.enum(RUN_STATUSES),
  kind: z.enum(RUN_KINDS),
  writeMode: z.enum(["preview", "execute"]),
  from: day,
  to: day,
  cursor: z.guid(),
};

interface Props {
  teamId: string;
  /** Absent: the runs of all workflows. */
  workflowId?: string;
  query: Awaited<WorkspacePage["searchParams"]>;
}

export async function RunHistory({ teamId, workflowId, query }: Props) {
  const seat = await seatIn(teamId);
  const filters = readFilters(FILTERS, query);
  const period = periodOf(filters, seat.workspace.timeZone);
  const runs = await load("list_workflow_executions", {
    teamId,
    ...filters,
    ...period,
    ...(workflowId && { workflowId }),
  });
  const [first] = runs.items;
  const pages = pagesOf(teamId);
  const empty =
    Object.keys(filters).length > 0 ? (
      <NoMatches noun="runs" clear={workflowId ? pages.workflowRuns(workflowId) : pages.runs} />
    ) : (
      <EmptyState
        icon={Play}
        title="No runs yet"
        action={
          <ButtonLink href={workflowId ? pages.workflow(workflowId) : pages.workflows}>
            {workflowId ? "Open the steps" : "Open the workflows"}
          </ButtonLink>
        }
      >
        Preview a workflow, or ask your AI client to. Its trace, and what it would write, will be here.
      </EmptyState>
    );
  const isMoving = runs.items.some(({ status, resumesAt }) => isInFlight(status) && !resumesAt);
  return (
    <div className="space-y-3">
      {(runs.items.length > 0 || Object.keys(filters).length > 0) && (
        <FilterBar>
          {!workflowId && <WorkflowFilter chosen={filters.workflowId && first?.workflowName} />}
          <SelectFilter
            name="status"
            label="Status"
            all="Any status"
            options={Object.entries(STATUSES).map(([value, { label }]) => ({
              value,
              label: value === "queued" ? "Queued or in a wait" : label,
            }))}
          />
          <SelectFilter name="kind" label="Kind" all="Any kind" options={optionsOf(KIND_LABELS)} />
          <SelectFilter name="writeMode" label="Mode" all="Any mode" options={optionsOf(MODE_LABELS)} />
          {may(seat, "administer") ? (
            <MemberFilter chosen={filters.userId && first?.startedBy.name} />
          ) : (
            <SelectFilter name="userId" label="Person" all="Anyone" options={[{ value: seat.user.id, label: "You" }]} />
          )}
          <ConnectionFilter chosen={filters.connectionId && first?.startedBy.connectionName} />
          <PeriodFilter />
        </FilterBar>
      )}
      <RunsTable teamId={teamId} label="Runs" runs={runs.items} empty={empty} ofOneWorkflow={Boolean(workflowId)} />
      <Paging nextCursor={runs.nextCursor} />
      {(isMoving || !filters.cursor) && <AutoRefresh seconds={isMoving ? 2 : 10} />}
    </div>
  );
}
