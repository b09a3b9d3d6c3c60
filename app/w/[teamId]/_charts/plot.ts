// What a chart and its table are both drawn from. It is plain data, so that a server component can hand it over.
import { formatDuration, formatNumber } from "@/app/_ui/format";
import { withQuery } from "@/app/_ui/query";
import { formatRate } from "@/lib/insights/wording";

export interface Series {
  key: string;
  label: string;
  /** A CSS colour. */
  colour: string;
  /** Stripes on a bar or dashes on a line, which tell it from its neighbour without the colours. */
  patterned?: boolean;
  /** What picks its rows out of a point's. */
  query?: Record<string, string>;
}

/** A day or a week. */
export interface Point {
  label: string;
  query: { from: string; to: string };
  /** By series. Null is a gap. */
  values: Record<string, number | null>;
  /** How many things happened then, the newest in sentences, and the page that has all. */
  marks?: { count: number; lines: string[]; href: string };
}

export interface Plot {
  label: string;
  shape: "bars" | "lines";
  unit: keyof typeof UNITS;
  /** The header of the table's first column. */
  step: "Day" | "Week";
  series: Series[];
  points: Point[];
  /** A level to read the points against. */
  baseline?: { label: string; value: number };
  /** The page that lists the rows behind a value. */
  rows: { path: string; query?: Record<string, string | undefined> };
}

const compact = new Intl.NumberFormat("en-US", { notation: "compact" });

export const UNITS = {
  count: { exact: formatNumber, tick: (value: number) => compact.format(value) },
  rate: { exact: formatRate, tick: formatRate },
  duration: { exact: formatDuration, tick: (ms: number) => (ms === 0 ? "0" : formatDuration(ms).replace(".0 ", " ")) },
};

export const rowsBehind = ({ rows }: Plot, point: Point, series?: Series) =>
  withQuery(rows.path, { ...rows.query, ...series?.query, ...point.query });
