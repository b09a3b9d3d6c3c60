import Link from "next/link";
import { formatDay, formatNumber } from "@/app/_ui/format";
import { withQuery } from "@/app/_ui/query";
import { type Column, Table } from "@/app/_ui/table";
import { STATUSES } from "../_runs/status";
import { type Bucket, type Ending, ENDINGS } from "./series";

export function CountsTable({ buckets, runsPath }: { buckets: Bucket[]; runsPath: string }) {
  const columnOf = (status: Ending): Column<Bucket> => ({
    header: STATUSES[status].label,
    align: "right",
    cell: ({ date, [status]: runs }) =>
      runs === 0 ? (
        <span className="text-muted">0</span>
      ) : (
        <Link prefetch={false} className="link" href={withQuery(runsPath, { status, from: date, to: date })}>
          {formatNumber(runs)}
        </Link>
      ),
  });
  return (
    <Table
      label="Test runs by day"
      rows={buckets.toReversed()}
      rowKey={({ date }) => date}
      columns={[
        { header: "Day", className: "font-medium", cell: ({ date }) => formatDay(date) },
        ...ENDINGS.map(columnOf),
      ]}
    />
  );
}
