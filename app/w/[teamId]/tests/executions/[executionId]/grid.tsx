import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { formatDuration } from "@/app/_ui/format";
import { Table } from "@/app/_ui/table";
import { type Result, StatusOf } from "../../_parts/status";

type Row = [Result, ...Result[]];

function Cell({ result, href }: { result: Result; href: string }) {
  const { name, target, status, flaky, durationMs } = result;
  return (
    <Link
      href={href}
      scroll={false}
      prefetch={false}
      className="-mx-2 flex w-fit items-center gap-2 rounded-md px-2 py-1 hover:bg-hover"
    >
      <span className="sr-only">{`${name} on ${target.title}: `}</span>
      <StatusOf status={status} />
      {flaky && <Badge tone="warn">On a retry</Badge>}
      {durationMs !== null && (
        <span className="text-xs whitespace-nowrap text-muted tabular-nums">{formatDuration(durationMs)}</span>
      )}
    </Link>
  );
}

/** A row for each case, and a column for each target. */
export function Grid(props: { results: Result[]; hrefOf(resultId: number): string; empty: ReactNode }) {
  const { results, hrefOf, empty } = props;
  const rows = new Map<number, Row>();
  for (const result of results) rows.set(result.caseId, [result, ...(rows.get(result.caseId) ?? [])]);
  const onServer = ({ target }: Result) => Number(target.platform === "Server");
  const targets = [...new Set(results.toSorted((a, b) => onServer(a) - onServer(b)).map(({ target }) => target.title))];
  return (
    <Table<Row>
      label="Results by target"
      rows={[...rows.values()]}
      rowKey={([{ caseId }]) => caseId}
      empty={empty}
      columns={[
        {
          header: "Case",
          className: "md:min-w-56",
          cell: ([{ name, suiteName }]) => (
            <>
              <p className="font-medium wrap-anywhere">{name}</p>
              <p className="text-xs text-muted wrap-anywhere">{suiteName}</p>
            </>
          ),
        },
        ...targets.map((title) => ({
          header: title,
          className: "max-md:empty:hidden",
          cell: (row: Result[]) =>
            row
              .filter(({ target }) => target.title === title)
              .map((result) => <Cell key={result.id} result={result} href={hrefOf(result.id)} />),
        })),
      ]}
    />
  );
}
