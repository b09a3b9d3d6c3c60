import Link from "next/link";
import { count } from "@/app/_ui/format";
import type { Dimension } from "@/lib/insights/breakdown";
import { formatRate, testName } from "@/lib/insights/wording";
import { filterOf, linksOf, NAMELESS } from "../scope";
import { Counted, dayColumn, Move, Muted, ownerColumn, RowsLink } from "./cells";
import { defineList } from "./list";

export const owners = defineList({
  csv: { table: "owners" },
  title: "Failures by owner",
  description: "An owner comes from a test's reports, or is set in its menu.",
  none: "No test failed.",
  read: (load, scope, { cursor, limit }) => load("get_failures_by_owner", { ...scope, cursor, limit }),
  columns(scope) {
    const counted = (value: number, list: string, owner: string | null) => (
      <Counted value={value} href={linksOf(scope).list(list, { owner: owner ?? NAMELESS })} />
    );
    return [
      { ...ownerColumn, className: "font-medium wrap-anywhere" },
      dayColumn("Oldest break", "failingSince"),
      { header: "Still failing", align: "right", cell: (row) => counted(row.failingCount, "timeBroken", row.owner) },
      { header: "Tests that failed", align: "right", cell: (row) => counted(row.testCount, "failures", row.owner) },
      { header: "Failures", align: "right", cell: (row) => counted(row.failures, "failures", row.owner) },
    ];
  },
});

export const causes = defineList({
  csv: { table: "causes" },
  title: "Failures by cause",
  description: "Messages that differ only in their numbers, IDs and times count as one cause.",
  none: "No test failed.",
  read: (load, scope, { cursor, limit }) => load("get_failure_causes", { ...scope, cursor, limit }),
  columns: (scope) => [
    {
      header: "Cause",
      className: "wrap-anywhere md:w-1/2",
      cell: ({ pattern, code }) => (
        <>
          <p className="line-clamp-2 font-mono text-xs/5">{pattern ?? code ?? "No message"}</p>
          {pattern && code && <p className="line-clamp-1 text-xs text-muted">{code}</p>}
        </>
      ),
    },
    {
      header: "Tests",
      cell: ({ worstTest, testCount }) => (
        <div className="wrap-anywhere">
          {worstTest && (
            <Link
              href={linksOf(scope).test(worstTest.testId)}
              prefetch={false}
              className="line-clamp-2 hover:underline"
            >
              {testName(worstTest)}
            </Link>
          )}
          {testCount > 1 && <p className="text-xs text-muted">and {count(testCount - 1, "other")}</p>}
        </div>
      ),
    },
    {
      header: "Failures",
      align: "right",
      cell: ({ failures, causeId }) => <Counted value={failures} href={linksOf(scope).results({ causeId })} />,
    },
  ],
});

const breakdown = (by: Dimension, header: string) =>
  defineList({
    csv: { table: "breakdown", by },
    title: `By ${by}`,
    description: "Most failures first. The change is in points, against the period before.",
    none: `No result names a ${by}.`,
    read: (load, scope, { cursor, limit }) => load("get_test_breakdown", { ...scope, by, cursor, limit }),
    columns(scope) {
      const links = linksOf(scope);
      const only = (key: string) => ({ [filterOf(by)]: key || NAMELESS });
      return [
        {
          header,
          cell: ({ key, name }) => (
            <Link
              href={links.trends(only(key))}
              prefetch={false}
              className="line-clamp-2 font-medium wrap-anywhere hover:underline"
            >
              {name || <Muted>No name</Muted>}
            </Link>
          ),
        },
        {
          header: "Pass rate",
          align: "right",
          cell: ({ key, passRate }) => <RowsLink href={links.results(only(key))}>{formatRate(passRate)}</RowsLink>,
        },
        {
          header: "Change",
          align: "right",
          cell: (part) => <Move brief rate={part.passRate} before={part.previousPassRate} />,
        },
        {
          header: "Failures",
          align: "right",
          cell: ({ key, failed, errored, incomplete }) => (
            <Counted
              value={failed + errored + incomplete}
              href={links.results({ ...only(key), outcome: "failures" })}
            />
          ),
        },
      ];
    },
  });

export const workflow = breakdown("workflow", "Workflow");
export const suite = breakdown("suite", "Suite");
export const browser = breakdown("browser", "Browser");
export const source = breakdown("source", "Source");
