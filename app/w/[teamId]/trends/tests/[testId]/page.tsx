import { Badge } from "@/app/_ui/badge";
import { ButtonLink } from "@/app/_ui/button";
import { count, formatDay, formatDuration, formatNumber } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { Card, PageHeader, Section } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { Stat, Stats } from "@/app/_ui/stat";
import { Time } from "@/app/_ui/time";
import { intervalFor, MARKS_SHOWN } from "@/lib/insights/reviews/shown";
import { formatRate, testName } from "@/lib/insights/wording";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { ChartSection } from "../../../_charts/chart-section";
import { Decisions } from "../../_decisions/decisions";
import { Nothing } from "../../_lists/cells";
import { plotsOf, resultsIn } from "../../_sections/plots";
import { Break } from "../../_tests/break";
import { TestMenu } from "../../_tests/test-menu";
import { placeOf } from "../../_tests/test-name";
import { Ranges } from "../../ranges";
import { ResultsTable } from "../../results/results-table";
import { readScope } from "../../read-scope";
import { describeScope, linksOf } from "../../scope";
import { Surroundings } from "../../surroundings";

export const metadata = { title: "Test history" };

export default async function TestHistory({ params, searchParams }: WorkspacePage<"testId">) {
  const { teamId, testId } = await params;
  const seat = await seatIn(teamId);
  const { days, from, to, workInProgress } = await searchParams;
  const scope = readScope(seat, { days, from, to, workInProgress });
  const interval = intervalFor(scope);
  const [history, results, decisions] = await Promise.all([
    load("get_test_history", { ...scope, testId, interval }),
    load("list_test_results", { ...scope, testId, limit: 15 }),
    load("list_quality_decisions", { teamId, testId, limit: 10 }),
  ]);
  const { test, failing, total, spells, lastRanAt } = history;
  const { workflowId, caseId, quarantine } = test;
  const marks = workflowId
    ? (
        await load("get_trend_marks", {
          teamId,
          from: scope.from,
          to: scope.to,
          workflowId,
          interval,
          limit: MARKS_SHOWN,
        })
      ).items
    : [];
  const [pages, links] = [pagesOf(teamId), linksOf(scope)];
  const plots = plotsOf(scope, { buckets: history.buckets, interval }, testId);
  return (
    <Surroundings seat={seat}>
      <PageHeader
        back={{ href: links.trends(), label: "Trends" }}
        title={<span className="wrap-anywhere">{testName(test)}</span>}
        badges={failing && <Badge tone="bad">Failing</Badge>}
        description={[test.source, placeOf(test), test.owner && `Owner: ${test.owner}`].filter(Boolean).join(" · ")}
        actions={
          <>
            {workflowId && caseId && (
              <ButtonLink href={pages.workflowCase(workflowId, caseId)}>Open the case</ButtonLink>
            )}
            <TestMenu test={test} spread />
          </>
        }
      />
      {quarantine && (
        <Notice tone="warn" title={`Quarantined to ${formatDay(quarantine.until)}, for ${quarantine.owner} to mend`}>
          {quarantine.reason}
        </Notice>
      )}
      <div className="flex flex-wrap items-center justify-between gap-3">
        <Ranges scope={scope} path={pages.testHistory(testId)} />
        <p className="text-muted">{describeScope(scope)}</p>
      </div>
      <Stats>
        <Stat label="Pass rate" value={formatRate(total.passRate)} href={links.resultsOf(testId)}>
          {count(resultsIn(total), "result")}
        </Stat>
        <Stat
          label="Did not pass"
          value={formatNumber(total.failed + total.errored + total.incomplete)}
          href={links.resultsOf(testId, { outcome: "failures" })}
        >
          {spells[0] ? (
            <span>
              Last broke <Time value={spells[0].failingSince} style="day" />
            </span>
          ) : (
            "Did not break"
          )}
        </Stat>
        <Stat
          label="Flaky results"
          value={formatNumber(total.flaky)}
          href={links.resultsOf(testId, { outcome: "flaky" })}
        >
          {lastRanAt && (
            <span>
              Last ran <Time value={lastRanAt} style="day" />
            </span>
          )}
        </Stat>
        <Stat
          label="Median duration"
          value={total.medianMs === null ? "–" : formatDuration(total.medianMs)}
          href={links.resultsOf(testId)}
        >
          {total.p95Ms !== null && `95th percentile ${formatDuration(total.p95Ms)}`}
        </Stat>
      </Stats>
      {failing && (
        <Section title="Why it fails">
          <Card className="p-4">
            <Break teamId={teamId} test={{ ...test, ...failing }} />
          </Card>
        </Section>
      )}
      {resultsIn(total) > 0 && <ChartSection name="outcomes" plot={plots.outcomes(marks)} />}
      {decisions.items.length > 0 && (
        <Section title="Decisions about it">
          <Decisions label="Decisions about it" teamId={teamId} decisions={decisions.items} />
        </Section>
      )}
      <Section
        title="Latest results"
        actions={
          results.nextCursor && (
            <ButtonLink size="sm" variant="ghost" prefetch={false} href={links.results({ testId })}>
              See all
            </ButtonLink>
          )
        }
      >
        <ResultsTable
          ofOneTest
          scope={scope}
          results={results.items}
          empty={<Nothing>It did not run in this period.</Nothing>}
        />
      </Section>
      {total.medianMs !== null && <ChartSection name="duration" plot={plots.duration()} />}
    </Surroundings>
  );
}
