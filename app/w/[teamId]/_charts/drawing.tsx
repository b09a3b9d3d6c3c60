"use client";

import { useRouter } from "next/navigation";
import { useId } from "react";
import { Bar, CartesianGrid, ComposedChart, Line, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { formatDay } from "@/app/_ui/format";
import { Card } from "@/app/_ui/page";
import { Legend, Reading } from "./keys";
import { type Plot, type Point, rowsBehind, type Series, UNITS } from "./plot";

const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)", fontSize: "0.75rem" } };

/** Up to 100%, from a round number under the lowest rate: from zero, a drop of two points would not show. */
function rateTicks({ points, baseline }: Plot) {
  const lowest = Math.min(
    baseline?.value ?? 1,
    ...points.flatMap(({ values }) => Object.values(values).map((rate) => rate ?? 1)),
  );
  const step = [1, 2, 5, 10].find((points) => 100 - 4 * points <= lowest * 100) ?? 25;
  return [4, 3, 2, 1, 0].map((steps) => (100 - steps * step) / 100);
}

/** A test that runs once a day would otherwise get an axis up to four. */
function countTicks({ points }: Plot) {
  const tallest = Math.max(
    1,
    ...points.map(({ values }) => Object.values(values).reduce<number>((sum, one) => sum + (one ?? 0), 0)),
  );
  return tallest < 4 ? Array.from({ length: tallest + 1 }, (_, tick) => tick) : undefined;
}

export function Drawing({ plot }: { plot: Plot }) {
  const router = useRouter();
  const id = useId();
  const { points, shape, unit } = plot;
  const ticks = unit === "duration" ? undefined : { rate: rateTicks, count: countTicks }[unit](plot);
  const valueOf = (series: Series) => (point: Point) => point.values[series.key];
  const open = (point: Point | undefined, series: Series) => point && router.push(rowsBehind(plot, point, series));
  return (
    <Card className="space-y-3 p-4">
      <Legend plot={plot} />
      <ComposedChart
        responsive
        data={points}
        aria-label={`${plot.label}. The Table view has the same numbers, and their links.`}
        className="chart h-(--chart-height,15rem) w-full [&_g]:outline-none"
        margin={{ top: 20, right: 4, bottom: 4, left: 0 }}
        barCategoryGap="18%"
        maxBarSize={44}
      >
        <defs>
          {plot.series.map(({ key, colour }) => (
            <pattern
              key={key}
              id={id + key}
              width="5"
              height="5"
              patternUnits="userSpaceOnUse"
              patternTransform="rotate(45)"
            >
              <rect width="5" height="5" fill={colour} />
              <rect width="1" height="5" fill="var(--color-surface)" opacity="0.45" />
            </pattern>
          ))}
        </defs>
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          dataKey="query.from"
          scale="band"
          tickFormatter={formatDay}
          minTickGap={28}
          interval="equidistantPreserveEnd"
          tickMargin={6}
          {...AXIS}
        />
        <YAxis
          width="auto"
          allowDecimals={unit === "rate"}
          tickFormatter={UNITS[unit].tick}
          {...(ticks && { ticks, domain: [Math.min(...ticks), Math.max(...ticks)] })}
          {...AXIS}
        />
        <Tooltip
          isAnimationActive={false}
          filterNull={false}
          cursor={{ stroke: "var(--color-edge)" }}
          content={({ label }) => <Reading plot={plot} point={points.find(({ query }) => query.from === label)} />}
        />
        {plot.baseline && <ReferenceLine y={plot.baseline.value} stroke="var(--color-control)" strokeDasharray="5 4" />}
        {points.map(
          ({ marks, query }) =>
            marks && (
              <ReferenceLine
                key={query.from}
                x={query.from}
                stroke="var(--color-info)"
                strokeOpacity={0.3}
                label={({ viewBox }: { viewBox: { x: number } }) => (
                  <g
                    data-mark={query.from}
                    cursor="pointer"
                    transform={`translate(${viewBox.x} 10)`}
                    onClick={() => router.push(marks.href)}
                  >
                    <title>{marks.lines.join("\n")}</title>
                    <circle r="10" fill="transparent" />
                    <path d="M0-5.5 5.5 0 0 5.5-5.5 0Z" fill="var(--color-info)" />
                  </g>
                )}
              />
            ),
        )}
        {plot.series.map((series) =>
          shape === "bars" ? (
            <Bar
              key={series.key}
              dataKey={valueOf(series)}
              stackId="all"
              fill={series.patterned ? `url(#${id}${series.key})` : series.colour}
              isAnimationActive={false}
              cursor="pointer"
              onClick={(bar) => open(bar.payload as Point, series)}
            />
          ) : (
            <Line
              key={series.key}
              dataKey={valueOf(series)}
              stroke={series.colour}
              strokeWidth={2}
              strokeDasharray={series.patterned ? "5 4" : undefined}
              isAnimationActive={false}
              // A day between two gaps has no line, only its dot.
              dot={{ r: points.length > 45 ? 1.5 : 2.5, fill: series.colour, strokeWidth: 0 }}
              activeDot={({ cx, cy, index }) =>
                typeof cy === "number" && (
                  <g cursor="pointer" onClick={() => open(points[index], series)}>
                    <circle cx={cx} cy={cy} r="14" fill="transparent" />
                    <circle cx={cx} cy={cy} r="5" fill={series.colour} stroke="var(--color-surface)" strokeWidth="2" />
                  </g>
                )
              }
            />
          ),
        )}
      </ComposedChart>
    </Card>
  );
}
