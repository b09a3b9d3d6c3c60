import { z } from "zod";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { ButtonLink } from "@/app/_ui/button";
import { formatDuration, formatNumber } from "@/app/_ui/format";
import { PageHeader } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { withQuery } from "@/app/_ui/query";
import { Stat, Stats } from "@/app/_ui/stat";
import { NoMatches } from "@/app/_ui/states";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { RESULT_STATUSES, type ResultStatus } from "@/lib/plans/status";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { idIn, nextPage, wholeNumber } from "../../_parts/load";
import { type Execution, ExecutionStatus, STATUSES } from "../../_parts/status";
import { originOf } from "../origin";
import { Controls } from "./controls";
import { Grid } from "./grid";
import { ResultSheet } from "./result-sheet";

export const metadata = { title: "Execution" };

/** Passes and failures always, and the others where there are any. */
function countsOf(execution: Execution) {
  const { passedCount, failedCount, abortedCount, stoppedCount, notExecutedCount, queuedCount, running } = execution;
  const others: [ResultStatus, number][] = [
    ["aborted", abortedCount],
    ["stopped", stoppedCount],
    ["not_executed", notExecutedCount],
    ["running", running],
    ["queued", queuedCount - running],
  ];
  return [
    ["passed", passedCount],
    ["failed", failedCount],
    ...others.filter(([, count]) => count > 0),
  ] as typeof others;
}

export default async function ExecutionPage({ params, searchParams }: WorkspacePage<"executionId">) {
  const { teamId, executionId } = await params;
  const [seat, pages, id] = [await seatIn(teamId), pagesOf(teamId), idIn(executionId)];
  const shape = { status: z.enum(RESULT_STATUSES), cursor: wholeNumber, result: wholeNumber };
  const { status, cursor, result } = readFilters(shape, await searchParams);
  // The execution first: once it has ended the page stops refreshing, so its results must be no older.
  const execution = await load("get_test_plan_execution_status", { teamId, execution_id: id });
  const results = await load("get_test_case_results", { teamId, execution_id: id, status, page: cursor, size: 1000 });
  const { testPlanId, testPlanName, createdAt, duration, endTime, totalCount, flaky } = execution;
  const path = pages.planExecution(id);
  const here = (result?: number, more = {}) => withQuery(path, { status, cursor, result, ...more });
  return (
    <>
      <PageHeader
        title={testPlanName}
        badges={<ExecutionStatus {...execution} />}
        back={{ href: pages.planExecutions, label: "Executions" }}
        description={
          <>
            {originOf(execution)} · <Time value={createdAt} />
            {duration !== null && ` · ${formatDuration(duration)}`}
          </>
        }
        actions={
          <>
            {testPlanId && (
              <ButtonLink href={pages.testPlan(testPlanId)} prefetch={false}>
                Open plan
              </ButtonLink>
            )}
            {may(seat, "test") && <Controls key={id} execution={execution} />}
          </>
        }
      />
      <Stats>
        <Stat label="All" value={formatNumber(totalCount)} href={path} />
        {countsOf(execution).map(([one, count]) => (
          <Stat
            key={one}
            label={STATUSES[one].label}
            value={formatNumber(count)}
            href={withQuery(path, { status: one })}
          >
            {one === "passed" && flaky > 0 && `${formatNumber(flaky)} on a retry`}
          </Stat>
        ))}
      </Stats>
      <p role="status" className="text-muted">
        {execution.message}
        {status && ` The grid shows only “${STATUSES[status].label}”.`}
      </p>
      <Grid results={results.items} hrefOf={here} empty={<NoMatches noun="results" clear={path} />} />
      <Paging nextCursor={nextPage(results)} />
      {result && (
        <ResultSheet
          key={result}
          {...{ teamId, executionId: id, resultId: result, inUrl: await searchParams }}
          closeHref={here()}
          hrefOf={(attempt) => here(result, { attempt })}
        />
      )}
      {!endTime && <AutoRefresh seconds={1} />}
    </>
  );
}
