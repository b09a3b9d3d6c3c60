import { CircleCheck } from "lucide-react";
import { z } from "zod";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { ButtonLink } from "@/app/_ui/button";
import { count, formatNumber } from "@/app/_ui/format";
import { LimitStat } from "@/app/_ui/limit-stat";
import { Card, PageHeader, Section } from "@/app/_ui/page";
import { periodOf, readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { withQuery } from "@/app/_ui/query";
import { Segmented } from "@/app/_ui/segmented";
import { Stat, Stats } from "@/app/_ui/stat";
import { EmptyState } from "@/app/_ui/states";
import { may } from "@/lib/access/permissions";
import { addDays, today } from "@/lib/days";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { CountsTable } from "./_overview/counts-table";
import { FirstSteps } from "./_overview/first-steps";
import { RunsChart } from "./_overview/runs-chart";
import { ENDINGS, formatRate, successRate, total } from "./_overview/series";
import { Waiting } from "./_overview/waiting";
import { RunsTable } from "./_runs/runs-table";

export const metadata = { title: "Overview" };

const RANGES = [7, 14, 30, 90] as const;
const FILTERS = { days: z.coerce.number().pipe(z.literal(RANGES)), view: z.literal("table") };

function trendOf(rate: number | null, before: number | null) {
  if (rate === null) return "No runs to judge";
  if (before === null) return "No runs last period";
  if (formatRate(rate) === formatRate(before)) return "Level with last period";
  return (
    <span>
      <span className={`font-medium ${rate > before ? "text-good" : "text-bad"}`}>{rate > before ? "Up" : "Down"}</span>{" "}
      from {formatRate(before)} last period
    </span>
  );
}

export default async function Overview({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const seat = await seatIn(teamId);
  if ((await load("list_workflow_executions", { teamId, limit: 1 })).items.length === 0)
    return <FirstSteps seat={seat} />;

  const filters = readFilters(FILTERS, await searchParams);
  const { days = 14, view } = filters;
  const { timeZone } = seat.workspace;
  const to = today(timeZone);
  const period = { from: addDays(to, 1 - days), to };
  const [counts, failures, running, usage] = await Promise.all([
    load("get_run_counts", { teamId, from: addDays(period.from, -days), to }),
    load("list_workflow_executions", { teamId, status: "failed", limit: 5, ...periodOf(period, timeZone) }),
    load("list_workflow_executions", { teamId, status: "running", limit: 100 }),
    may(seat, "administer") ? load("get_usage", { teamId }) : null,
  ]);
  const buckets = counts.buckets.slice(days);
  const rate = successRate(buckets);
  const ended = ENDINGS.reduce((sum, ending) => sum + total(buckets, ending), 0);

  const pages = pagesOf(teamId);
  const failedRuns = withQuery(pages.runs, { status: "failed", ...period });
  const choice = (label: string, current: boolean, change: typeof filters) => ({
    label,
    current,
    href: withQuery(pages.overview, { ...filters, ...change }),
  });
  return (
    <>
      <PageHeader
        title="Overview"
        actions={
          <Segmented
            label="Range"
            options={RANGES.map((range) => choice(`${range} days`, range === days, { days: range }))}
          />
        }
      />
      <Waiting seat={seat} />
      <Stats>
        <Stat label="Success rate" value={rate === null ? "–" : formatRate(rate)} href={withQuery(pages.runs, period)}>
          {trendOf(rate, successRate(counts.buckets.slice(0, days)))}
        </Stat>
        <Stat label="Failed runs" value={formatNumber(total(buckets, "failed"))} href={failedRuns}>
          Of {count(ended, "run")} that ended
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
      <Section
        title="Test runs by day"
        description={`Time zone: ${timeZone.replaceAll("_", " ")}`}
        actions={
          <Segmented
            label="View"
            options={[choice("Chart", !view, { view: undefined }), choice("Table", !!view, { view: "table" })]}
          />
        }
      >
        {view ? (
          <CountsTable buckets={buckets} runsPath={pages.runs} />
        ) : (
          <Card>
            <RunsChart buckets={buckets} runsPath={pages.runs} />
          </Card>
        )}
      </Section>
      <Section
        title="Recent failures"
        actions={
          failures.nextCursor && (
            <ButtonLink size="sm" href={failedRuns}>
              See all
            </ButtonLink>
          )
        }
      >
        <RunsTable
          teamId={teamId}
          label="Recent failures"
          runs={failures.items}
          empty={<EmptyState icon={CircleCheck} title={`Nothing failed in these ${days} days`} />}
        />
      </Section>
      <AutoRefresh seconds={running.items.length > 0 ? 3 : 30} />
    </>
  );
}
