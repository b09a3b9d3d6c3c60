import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { ButtonLink } from "@/app/_ui/button";
import { formatNumber } from "@/app/_ui/format";
import { LimitStat } from "@/app/_ui/limit-stat";
import { PageHeader, Section } from "@/app/_ui/page";
import { periodOf, type WorkspacePage } from "@/app/_ui/page-props";
import { withQuery } from "@/app/_ui/query";
import { Stat, Stats } from "@/app/_ui/stat";
import { may } from "@/lib/access/permissions";
import { formatRate } from "@/lib/insights/wording";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { ChartSection } from "./_charts/chart-section";
import { FirstSteps } from "./_overview/first-steps";
import { TestRuns } from "./_overview/test-runs";
import { noticeOfWaiting } from "./_overview/waiting";
import { RunsTable } from "./_runs/runs-table";
import { Move } from "./trends/_lists/cells";
import { Ranked } from "./trends/_lists/ranked";
import { plotsOf, resultsIn } from "./trends/_sections/plots";
import { hasResults } from "./trends/has-results";
import { Ranges } from "./trends/ranges";
import { readScope } from "./trends/read-scope";
import { formatPeriod, linksOf } from "./trends/scope";
import { Surroundings } from "./trends/surroundings";

export const metadata = { title: "Overview" };

export default async function Overview({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const seat = await seatIn(teamId);
  const scope = readScope(seat, { days: (await searchParams).days }, 14);
  const { from, to } = scope;
  const [trends, changes, failures, running, usage, runCounts, waiting] = await Promise.all([
    load("get_test_trends", scope),
    load("get_test_changes", { ...scope, kind: "newlyFailing", limit: 5 }),
    load("list_workflow_executions", {
      teamId,
      status: "failed",
      limit: 5,
      ...periodOf(scope, seat.workspace.timeZone),
    }),
    load("list_workflow_executions", { teamId, status: "running", limit: 100 }),
    may(seat, "administer") ? load("get_usage", { teamId }) : null,
    load("get_run_counts", { teamId, from, to }),
    noticeOfWaiting(seat),
  ]);
  const isQuiet = resultsIn(trends.total) === 0;
  const hasRuns = async () => (await load("list_workflow_executions", { teamId, limit: 1 })).items.length > 0;
  if (isQuiet && !(await hasRuns()) && !(await hasResults(seat))) return <FirstSteps seat={seat} />;

  const [pages, links] = [pagesOf(teamId), linksOf(scope)];
  return (
    <Surroundings seat={seat}>
      <PageHeader title="Overview" actions={<Ranges scope={scope} path={pages.overview} longest={90} />} />
      {waiting}
      <Stats>
        <Stat label="Pass rate" value={formatRate(trends.total.passRate)} href={links.trends()}>
          <Move rate={trends.total.passRate} before={trends.previous.passRate} />
        </Stat>
        <Stat label="Newly failing" value={formatNumber(changes.newlyFailing.count)} href={links.list("newlyFailing")}>
          {formatNumber(changes.fixed.count)} fixed, {formatNumber(changes.newlyFlaky.count)} newly flaky
        </Stat>
        <Stat
          label="Runs in flight"
          value={`${running.items.length}${running.nextCursor ? "+" : ""}`}
          href={withQuery(pages.runs, { status: "running" })}
        >
          Right now
        </Stat>
        {usage && (
          <LimitStat
            label="Credits this month"
            value={usage.stepCredits}
            max={usage.limits.monthlyStepCredits}
            href={pages.mcpSettings}
          />
        )}
      </Stats>
      {changes.newlyFailing.count > 0 && <Ranked name="newlyFailing" scope={scope} ranking={changes.newlyFailing} />}
      {!isQuiet && (
        <ChartSection
          name="outcomes"
          plot={plotsOf(scope, trends).outcomes()}
          description={`${formatPeriod(scope)}. Time zone: ${trends.timeZone.replaceAll("_", " ")}.`}
        />
      )}
      <TestRuns scope={scope} counts={runCounts} />
      {failures.items.length > 0 && (
        <Section
          title="Recent failed runs"
          actions={
            failures.nextCursor && (
              <ButtonLink size="sm" variant="ghost" href={withQuery(pages.runs, { status: "failed", from, to })}>
                See all
              </ButtonLink>
            )
          }
        >
          <RunsTable teamId={teamId} label="Recent failed runs" runs={failures.items} empty={null} />
        </Section>
      )}
      <AutoRefresh seconds={running.items.length > 0 ? 3 : 30} />
    </Surroundings>
  );
}
