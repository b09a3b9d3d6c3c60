import Link from "next/link";
import { count, formatDay } from "@/app/_ui/format";
import { withQuery } from "@/app/_ui/query";
import { formatRate } from "@/lib/insights/wording";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { ChartSection } from "../_charts/chart-section";
import type { Plot } from "../_charts/plot";
import { STATUSES } from "../_runs/status";
import type { Scope } from "../trends/scope";

const ENDINGS = [
  { key: "succeeded", colour: "var(--color-chart-good)" },
  { key: "failed", colour: "var(--color-chart-bad)", patterned: true },
  { key: "timeout", colour: "var(--color-warn)" },
  { key: "cancelled", colour: "var(--color-control)" },
] as const;

interface Props {
  scope: Scope;
  counts: ResultOf<"get_run_counts">;
}

/** One-off test runs, which assert nothing and so stay out of the pass rate. Nothing is shown for a period with none. */
export function TestRuns({ scope: { teamId, from, to, workflowId }, counts: { buckets } }: Props) {
  const total = (key: (typeof ENDINGS)[number]["key"]) => buckets.reduce((sum, bucket) => sum + bucket[key], 0);
  // A cancelled run says nothing about its workflow, so it counts neither way.
  const judged = total("succeeded") + total("failed") + total("timeout");
  if (judged + total("cancelled") === 0) return null;
  const rows = { path: pagesOf(teamId).runs, query: { workflowId } };
  const plot: Plot = {
    label: "Test runs by day",
    shape: "bars",
    unit: "count",
    step: "Day",
    rows,
    series: ENDINGS.filter(({ key }, index) => index < 2 || total(key) > 0).map((ending) => ({
      ...ending,
      label: STATUSES[ending.key].label,
      query: { status: ending.key },
    })),
    points: buckets.map(({ date, ...values }) => ({ label: formatDay(date), query: { from: date, to: date }, values })),
  };
  const description = (
    <>
      <Link prefetch={false} className="link" href={withQuery(rows.path, { workflowId, from, to })}>
        Success rate {formatRate(judged > 0 ? total("succeeded") / judged : null)} of {count(judged, "run")}
      </Link>
      . These are one-off tests, and no part of the pass rate.
    </>
  );
  return <ChartSection name="runs" plot={plot} description={description} />;
}
