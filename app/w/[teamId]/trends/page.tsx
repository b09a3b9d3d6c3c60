import { randomUUID } from "node:crypto";
import { ChartLine } from "lucide-react";
import { z } from "zod";
import { ButtonLink } from "@/app/_ui/button";
import { Card } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Segmented } from "@/app/_ui/segmented";
import { EmptyState } from "@/app/_ui/states";
import { may } from "@/lib/access/permissions";
import { intervalFor, MARKS_SHOWN, ROWS_SHOWN } from "@/lib/insights/reviews/shown";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { durationPart, leadParts, Parts } from "./_sections/parts";
import { resultsIn } from "./_sections/plots";
import { Rest } from "./_sections/rest";
import { CsvLink } from "./csv-link";
import { TrendFilters } from "./filters";
import { hasResults } from "./has-results";
import { Ranges } from "./ranges";
import { NewReview } from "./reviews/new-review";
import { readScope } from "./read-scope";
import { linksOf } from "./scope";
import { Surroundings } from "./surroundings";
import { TrendsHeader } from "./tabs";
import { UploadResults } from "./upload/upload-results";

export const metadata = { title: "Trends" };

/** The pass rate, and what changed. */
const PARTS_ON_TOP = 2;

const INTERVALS = ["day", "week"] as const;

export default async function TrendsPage({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const [seat, query] = [await seatIn(teamId), await searchParams];
  const scope = readScope(seat, query);
  const { from, to, workflowId } = scope;
  const { interval = intervalFor(scope) } = readFilters({ interval: z.enum(INTERVALS) }, query);
  const [trends, changes, marks] = await Promise.all([
    load("get_test_trends", { ...scope, interval }),
    load("get_test_changes", { ...scope, limit: ROWS_SHOWN }),
    load("get_trend_marks", { teamId, from, to, workflowId, interval, limit: MARKS_SHOWN }),
  ]);
  const pages = pagesOf(teamId);
  const isQuiet = resultsIn(trends.total) === 0;
  const isNew = isQuiet && !(await hasResults(seat));
  const chartActions = (
    <>
      <CsvLink scope={scope} of={{ table: "trends", interval }} />
      <Segmented
        label="Interval"
        options={INTERVALS.map((one) => ({
          label: one === "day" ? "Days" : "Weeks",
          current: one === interval,
          href: linksOf(scope).trends({ interval: one }),
        }))}
      />
    </>
  );
  // With no results, what stopped running and the work in progress are still news.
  const lead = isNew
    ? []
    : leadParts(scope, { trends, changes, marks }, chartActions).slice(0, isQuiet ? -1 : undefined);
  return (
    <Surroundings seat={seat} owned={changes.newlyFailing.items}>
      <TrendsHeader
        seat={seat}
        actions={
          !isNew && (
            <>
              {may(seat, "test") && <UploadResults />}
              {may(seat, "edit") && !scope.workInProgress && <NewReview scope={scope} />}
            </>
          )
        }
      />
      <TrendFilters scope={scope} ranges={<Ranges scope={scope} path={pages.trends} />} />
      {isNew ? (
        <Card>
          <EmptyState
            icon={ChartLine}
            title="No test results yet"
            action={
              <>
                {may(seat, "test") && <UploadResults variant="primary" />}
                <ButtonLink href={pages.workflows}>Go to workflows</ButtonLink>
              </>
            }
          >
            Run a workflow’s test cases, or upload a JUnit or CTRF report from any test runner.
          </EmptyState>
        </Card>
      ) : (
        <Parts parts={lead.slice(0, PARTS_ON_TOP)} />
      )}
      <Rest
        key={linksOf(scope).trends()}
        scope={scope}
        ready={lead.slice(PARTS_ON_TOP)}
        duration={isQuiet ? undefined : durationPart(scope, trends)}
        version={randomUUID()}
      />
    </Surroundings>
  );
}
