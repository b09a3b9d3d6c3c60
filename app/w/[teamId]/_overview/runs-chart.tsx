"use client";

import { useRouter } from "next/navigation";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { formatDay, formatNumber } from "@/app/_ui/format";
import { withQuery } from "@/app/_ui/query";
import { STATUSES } from "../_runs/status";
import { type Bucket, type Ending, ENDINGS, total } from "./series";

const FILLS: Record<Ending, string> = {
  succeeded: "var(--color-chart-good)",
  failed: "url(#hatched)",
  timeout: "var(--color-warn)",
  cancelled: "var(--color-control)",
};

const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)", fontSize: 12 } };
const compact = new Intl.NumberFormat("en-US", { notation: "compact" });

function Key({ ending }: { ending: Ending }) {
  return (
    <span className="inline-flex items-center gap-1.5 text-muted">
      <svg aria-hidden className="size-2.5">
        <rect width="10" height="10" rx="2" fill={FILLS[ending]} />
      </svg>
      {STATUSES[ending].label}
    </span>
  );
}

function Day({ bucket, endings }: { bucket: Bucket | undefined; endings: Ending[] }) {
  if (!bucket) return null;
  return (
    <div role="status" className="overlay min-w-36 space-y-1 px-3 py-2 text-xs">
      <p className="font-medium">{formatDay(bucket.date)}</p>
      {endings.map((ending) => (
        <p key={ending} className="flex justify-between gap-4 tabular-nums">
          <Key ending={ending} /> {formatNumber(bucket[ending])}
        </p>
      ))}
    </div>
  );
}

export function RunsChart({ buckets, runsPath }: { buckets: Bucket[]; runsPath: string }) {
  const router = useRouter();
  const endings = ENDINGS.filter((ending, index) => index < 2 || total(buckets, ending) > 0);
  const open = (status: Ending, { date }: Bucket) => router.push(withQuery(runsPath, { status, from: date, to: date }));
  return (
    <div className="space-y-3 p-4">
      <div className="flex flex-wrap gap-x-4 text-xs">
        {endings.map((ending) => (
          <Key key={ending} ending={ending} />
        ))}
      </div>
      <BarChart
        responsive
        data={buckets}
        aria-label="Test runs by day. The Table view has the same numbers."
        className="h-60 w-full [&_g]:outline-none"
        margin={{ top: 8, right: 0, bottom: 0, left: 0 }}
        barCategoryGap="18%"
        maxBarSize={44}
      >
        <defs>
          {/* Stripes tell a failure from a success without their colours. */}
          <pattern id="hatched" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
            <rect width="5" height="5" fill="var(--color-chart-bad)" />
            <rect width="1" height="5" fill="var(--color-surface)" opacity="0.45" />
          </pattern>
        </defs>
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          dataKey="date"
          tickFormatter={formatDay}
          minTickGap={28}
          interval="equidistantPreserveEnd"
          tickMargin={6}
          {...AXIS}
        />
        <YAxis allowDecimals={false} width={40} tickFormatter={(runs: number) => compact.format(runs)} {...AXIS} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: "var(--color-hover)" }}
          content={({ label }) => <Day bucket={buckets.find(({ date }) => date === label)} endings={endings} />}
        />
        {endings.map((ending) => (
          <Bar
            key={ending}
            dataKey={ending}
            stackId="runs"
            fill={FILLS[ending]}
            isAnimationActive={false}
            cursor="pointer"
            onClick={(bar) => open(ending, bar.payload as Bucket)}
          />
        ))}
      </BarChart>
    </div>
  );
}
