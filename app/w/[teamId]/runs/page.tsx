import { Play } from "lucide-react";
import { z } from "zod";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { ButtonLink } from "@/app/_ui/button";
import { DayFilter, FilterBar, SelectFilter } from "@/app/_ui/filters";
import { PageHeader } from "@/app/_ui/page";
import { periodOf, readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { EmptyState, NoMatches } from "@/app/_ui/states";
import { day } from "@/lib/fields";
import { pagesOf } from "@/lib/links";
import { isInFlight, RUN_STATUSES } from "@/lib/runs/status";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { RunsTable } from "../_runs/runs-table";
import { MODE_LABELS, STATUSES } from "../_runs/status";

export const metadata = { title: "Runs" };

const FILTERS = {
  workflowId: z.guid(),
  connectionId: z.guid(),
  status: z.enum(RUN_STATUSES),
  writeMode: z.enum(["preview", "execute"]),
  from: day,
  to: day,
  cursor: z.guid(),
};

export default async function Runs({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const { timeZone } = (await seatIn(teamId)).workspace;
  const filters = readFilters(FILTERS, await searchParams);
  const [runs, workflows, connections] = await Promise.all([
    load("list_workflow_executions", { teamId, ...filters, ...periodOf(filters, timeZone) }),
    load("list_workflows", { teamId, limit: 200 }),
    load("list_connections", { teamId, limit: 200, includeRevoked: true }),
  ]);
  const pages = pagesOf(teamId);
  const empty =
    Object.keys(filters).length > 0 ? (
      <NoMatches noun="runs" clear={pages.runs} />
    ) : (
      <EmptyState
        icon={Play}
        title="No runs yet"
        action={<ButtonLink href={pages.overview}>See the first steps</ButtonLink>}
      >
        Ask your AI client to preview a workflow. Its trace, and what it would write, will be here.
      </EmptyState>
    );
  return (
    <>
      <PageHeader title="Runs" description="Every test of a workflow, newest first." />
      <div className="space-y-3">
        <FilterBar>
          <SelectFilter
            name="workflowId"
            label="Workflow"
            all="Any workflow"
            options={workflows.items.map(({ workflowId, name }) => ({ value: workflowId, label: name }))}
          />
          <SelectFilter
            name="status"
            label="Status"
            all="Any status"
            options={Object.entries(STATUSES).map(([value, { label }]) => ({ value, label }))}
          />
          <SelectFilter
            name="writeMode"
            label="Mode"
            all="Any mode"
            options={Object.entries(MODE_LABELS).map(([value, label]) => ({ value, label }))}
          />
          <SelectFilter
            name="connectionId"
            label="Connection"
            all="Any connection"
            options={connections.items.map(({ connectionId, name }) => ({ value: connectionId, label: name }))}
          />
          <DayFilter name="from" label="From" />
          <DayFilter name="to" label="To" />
        </FilterBar>
        <RunsTable teamId={teamId} label="Runs" runs={runs.items} empty={empty} />
        <Paging nextCursor={runs.nextCursor} />
      </div>
      {runs.items.some(({ status }) => isInFlight(status)) && <AutoRefresh seconds={2} />}
    </>
  );
}
