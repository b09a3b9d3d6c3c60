// The charts of results, for a period's trends or one test's history.
import { formatDay } from "@/app/_ui/format";
import type { TestOutcome } from "@/lib/cases/outcomes";
import { addDays } from "@/lib/add-days";
import type { Mark } from "@/lib/insights/marks";
import type { Trends } from "@/lib/insights/trends";
import { describeActor, formatRate } from "@/lib/insights/wording";
import { pagesOf } from "@/lib/links";
import type { Plot, Point, Series } from "../../_charts/plot";
import { describeMark } from "../_lists/beside";
import { linksOf, queryOf, type Scope } from "../scope";

/** In one point's tooltip. */
const MARKS_TOLD = 4;

type Bucket = Trends["buckets"][number];

export const OUTCOMES: Record<TestOutcome, Omit<Series, "key">> = {
  passed: { label: "Passed", colour: "var(--color-chart-good)" },
  failed: { label: "Failed", colour: "var(--color-chart-bad)", patterned: true },
  errored: { label: "Errored", colour: "var(--color-warn)" },
  incomplete: { label: "Incomplete", colour: "var(--color-info)", patterned: true },
  skipped: { label: "Skipped", colour: "var(--color-edge)" },
  notAsserted: { label: "Not asserted", colour: "var(--color-control)", patterned: true },
};
const OUTCOME_KEYS = Object.keys(OUTCOMES) as TestOutcome[];

export const resultsIn = (counts: Record<TestOutcome, number>) =>
  OUTCOME_KEYS.reduce((sum, key) => sum + counts[key], 0);

export function plotsOf(scope: Scope, { buckets, interval }: Pick<Trends, "buckets" | "interval">, testId?: string) {
  const line = testId ? { testId, workInProgress: String(scope.workInProgress ?? false) } : {};
  const frame = {
    step: interval === "week" ? "Week" : "Day",
    rows: { path: pagesOf(scope.teamId).results, query: { ...queryOf(scope), ...line } },
  } as const;

  const pointsOf = (valuesOf: (bucket: Bucket) => Point["values"]) =>
    buckets.map((bucket, index): Point => {
      const [from, next] = [bucket.date, buckets[index + 1]?.date];
      const to = next ? addDays(next, -1) : scope.to;
      const label = from === to ? formatDay(from) : `${formatDay(from)} to ${formatDay(to)}`;
      return { label, query: { from, to }, values: resultsIn(bucket) > 0 ? valuesOf(bucket) : {} };
    });

  function marked(point: Point, marks: Mark[]): Point {
    const own = marks.filter(({ date }) => date === point.query.from);
    if (own.length === 0) return point;
    const lines = own
      .slice(0, MARKS_TOLD)
      .map((mark) => `${describeMark(mark)}${mark.by ? `, by ${describeActor(mark.by)}` : ""}`);
    return { ...point, marks: { count: own.length, lines, href: linksOf(scope).list("marks", point.query) } };
  }

  return {
    rate: (marks: Mark[], before: number | null): Plot => ({
      ...frame,
      baseline: before === null ? undefined : { label: `The period before, ${formatRate(before)}`, value: before },
      label: "Pass rate",
      shape: "lines",
      unit: "rate",
      series: [{ key: "passRate", label: "Pass rate", colour: "var(--color-accent)" }],
      points: pointsOf(({ passRate }) => ({ passRate })).map((point) => marked(point, marks)),
    }),
    outcomes: (marks: Mark[] = []): Plot => ({
      ...frame,
      label: `Results by ${interval}`,
      shape: "bars",
      unit: "count",
      series: OUTCOME_KEYS.filter((key, index) => index < 2 || buckets.some((bucket) => bucket[key] > 0)).map(
        (key) => ({
          key,
          ...OUTCOMES[key],
          query: { outcome: key },
        }),
      ),
      points: pointsOf((bucket) => Object.fromEntries(OUTCOME_KEYS.map((key) => [key, bucket[key]]))).map((point) =>
        marked(point, marks),
      ),
    }),
    duration: (): Plot => ({
      ...frame,
      label: "Duration",
      shape: "lines",
      unit: "duration",
      series: [
        { key: "medianMs", label: "Median", colour: "var(--color-info)" },
        { key: "p95Ms", label: "95th percentile", colour: "var(--color-warn)", patterned: true },
      ],
      points: pointsOf(({ medianMs, p95Ms }) => ({ medianMs, p95Ms })),
    }),
  };
}
