import { Play } from "lucide-react";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { FilterBar, SearchFilter, SelectFilter } from "@/app/_ui/filters";
import { formatDuration } from "@/app/_ui/format";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { EmptyState, NoMatches } from "@/app/_ui/states";
import { RowLink, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { pagesOf } from "@/lib/links";
import { load } from "@/lib/transports/web/dashboard";
import { TestsHeader } from "../_parts/header";
import { nextPage, openList, wholeNumber } from "../_parts/load";
import { ExecutionStatus } from "../_parts/status";
import { originOf } from "./origin";

export const metadata = { title: "Executions" };

export default async function ExecutionsPage(props: WorkspacePage) {
  const { teamId, query, cursor: page, filters } = await openList(props, { plan: wholeNumber });
  const { plan } = filters;
  const list = await load("get_test_plan_executions", { teamId, test_plan_id: plan, query, page, size: 50 });
  const [pages, isFiltered] = [pagesOf(teamId), Boolean(query ?? plan ?? page)];
  return (
    <>
      <TestsHeader teamId={teamId} />
      {(isFiltered || list.totalCount > 0) && (
        <FilterBar>
          <SearchFilter name="query" label="Search executions" />
          {plan && (
            <SelectFilter
              name="plan"
              label="Plan"
              all="Any plan"
              options={[{ value: String(plan), label: list.items[0]?.testPlanName ?? `Plan ${plan}` }]}
            />
          )}
        </FilterBar>
      )}
      <Table
        label="Executions"
        rows={list.items}
        rowKey={({ id }) => id}
        empty={
          isFiltered ? (
            <NoMatches noun="executions" clear={pages.planExecutions} />
          ) : (
            <EmptyState icon={Play} title="Nothing has run yet">
              Run a plan or a single case, and follow it here.
            </EmptyState>
          )
        }
        columns={[
          {
            header: "Execution",
            cell: (execution) => (
              <>
                <RowLink href={pages.planExecution(execution.id)}>{execution.testPlanName}</RowLink>
                <p className="text-xs text-muted">{originOf(execution)}</p>
              </>
            ),
          },
          {
            header: "Result",
            cell: (execution) => (
              <div>
                <ExecutionStatus {...execution} />
                <p className="text-xs text-muted">{execution.message}</p>
              </div>
            ),
          },
          {
            header: "Took",
            align: "right",
            className: "whitespace-nowrap",
            cell: ({ duration }) => duration !== null && formatDuration(duration),
          },
          {
            header: "Started",
            className: "whitespace-nowrap text-muted",
            cell: ({ createdAt }) => <Time value={createdAt} />,
          },
        ]}
      />
      <Paging nextCursor={nextPage(list)} />
      {list.items.some(({ endTime }) => !endTime) && <AutoRefresh seconds={2} />}
    </>
  );
}
