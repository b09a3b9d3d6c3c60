import Link from "next/link";
import { count } from "@/app/_ui/format";
import { type Column, Table } from "@/app/_ui/table";
import { type Plot, type Point, rowsBehind, type Series, UNITS } from "./plot";

export function PlotTable({ plot }: { plot: Plot }) {
  const columnOf = (series: Series): Column<Point> => ({
    header: series.label,
    align: "right",
    cell(point) {
      const value = point.values[series.key] ?? null;
      if (value === null || (value === 0 && plot.unit === "count"))
        return <span className="text-muted">{value ?? "–"}</span>;
      return (
        <Link prefetch={false} className="link" href={rowsBehind(plot, point, series)}>
          {UNITS[plot.unit].exact(value)}
        </Link>
      );
    },
  });
  const marked: Column<Point> = {
    header: "What happened",
    cell: ({ marks }) =>
      marks && (
        <Link prefetch={false} className="link wrap-anywhere" href={marks.href}>
          {marks.count === 1 ? marks.lines[0] : count(marks.count, "change")}
        </Link>
      ),
  };
  return (
    <Table
      label={plot.label}
      rows={plot.points.toReversed()}
      rowKey={({ query }) => query.from}
      columns={[
        { header: plot.step, className: "font-medium whitespace-nowrap", cell: ({ label }) => label },
        ...plot.series.map(columnOf),
        ...(plot.points.some(({ marks }) => marks) ? [marked] : []),
      ]}
    />
  );
}
