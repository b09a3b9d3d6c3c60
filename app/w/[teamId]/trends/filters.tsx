import type { ReactNode } from "react";
import { FilterBar, PeriodFilter, SelectFilter } from "@/app/_ui/filters";
import { ask } from "@/lib/transports/web/dashboard";
import { DimensionFilter } from "./dimension-filter";
import type { Scope } from "./scope";

const LINES = [
  { value: "false", label: "Main line" },
  { value: "true", label: "Work in progress" },
];

async function workflowNameIn({ teamId, workflowId }: Scope) {
  if (!workflowId) return undefined;
  const answer = await ask("get_workflow", { teamId, workflowId });
  return answer.ok ? answer.result.name : "Deleted workflow";
}

interface Props {
  scope: Scope;
  ofOneTest?: boolean;
  ranges?: ReactNode;
  /** The page's own filters. */
  children?: ReactNode;
}

export async function TrendFilters({ scope, ofOneTest, ranges, children }: Props) {
  return (
    <div className="print:hidden">
      <FilterBar others={["days", "table", "interval"]}>
        <div className="flex w-full flex-wrap items-center gap-2">
          {ranges}
          <PeriodFilter />
        </div>
        {children}
        <SelectFilter
          name="workInProgress"
          label="Line"
          all={ofOneTest ? "Any line" : "Main line"}
          options={ofOneTest ? LINES : LINES.slice(1)}
        />
        {!ofOneTest && (
          <>
            <DimensionFilter scope={scope} by="source" chosen={scope.source} />
            <DimensionFilter scope={scope} by="workflow" chosen={await workflowNameIn(scope)} />
            <DimensionFilter scope={scope} by="suite" chosen={scope.suite} />
            <DimensionFilter scope={scope} by="browser" chosen={scope.browser} />
          </>
        )}
      </FilterBar>
    </div>
  );
}
