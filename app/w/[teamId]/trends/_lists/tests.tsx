import { count } from "@/app/_ui/format";
import type { Column } from "@/app/_ui/table";
import { startOfDay } from "@/lib/days";
import type { FlakyTest } from "@/lib/insights/flaky";
import { formatRate } from "@/lib/insights/wording";
import type { WorstTest } from "@/lib/insights/worst";
import { linksOf, type Scope } from "../scope";
import { Counted, dayColumn, menuColumn, Muted, ownerColumn, RowsLink, testColumn } from "./cells";
import { defineList } from "./list";

const failuresColumn = (scope: Scope): Column<WorstTest> => ({
  header: "Failures",
  align: "right",
  className: "whitespace-nowrap",
  cell: ({ testId, failures, runs }) => (
    <span>
      <Counted value={failures} href={linksOf(scope).resultsOf(testId, { outcome: "failures" })} />{" "}
      <Muted>of {count(runs, "run")}</Muted>
    </span>
  ),
});

export const failures = defineList({
  csv: { table: "worst", by: "failures" },
  title: "Most failures",
  description: "The tests that failed most often in the period.",
  none: "No test failed.",
  read: (load, scope, wanted) => load("get_worst_tests", { ...scope, ...wanted, by: "failures" }),
  columns: (scope) => [
    testColumn(scope),
    ownerColumn,
    dayColumn("Failing since", "failingSince"),
    failuresColumn(scope),
    menuColumn,
  ],
});

export const timeBroken = defineList({
  csv: { table: "worst", by: "timeBroken" },
  title: "Broken longest",
  description: "Still failing as the period ended, oldest first.",
  none: "No test was failing as the period ended.",
  read: (load, scope, wanted) => load("get_worst_tests", { ...scope, ...wanted, by: "timeBroken" }),
  columns: (scope) => [
    testColumn(scope),
    ownerColumn,
    dayColumn("Failing since", "failingSince"),
    {
      header: "Broken for",
      align: "right",
      className: "whitespace-nowrap",
      cell({ failingSince }) {
        const now = scope.frozenAt ? Date.parse(scope.frozenAt) : Date.now();
        const end = Math.min(now, +startOfDay(scope.to, scope.timeZone, 1));
        const days = Math.floor((end - Date.parse(failingSince ?? "")) / 86_400_000);
        return days > 0 ? count(days, "day") : "Under a day";
      },
    },
    menuColumn,
  ],
});

/** Flakes count on drafts and other branches too, so the link names no line. */
const flakesOf = (scope: Scope, testId: string) =>
  linksOf(scope).resultsOf(testId, { outcome: "flaky", workInProgress: undefined });

export const flakeRateColumn = (scope: Scope): Column<FlakyTest> => ({
  header: "Flake rate",
  align: "right",
  cell: ({ testId, flakeRate }) => <RowsLink href={flakesOf(scope, testId)}>{formatRate(flakeRate)}</RowsLink>,
});

export const flaky = defineList({
  csv: { table: "flaky" },
  title: "Flaky tests",
  description:
    "Passed on a retry, or went both ways on one revision or commit. One that always fails is broken, not flaky.",
  none: "No test was flaky.",
  read: (load, { workInProgress: _line, ...scope }, { cursor, limit }) =>
    load("get_flaky_tests", { ...scope, cursor, limit }),
  columns: (scope) => [
    testColumn(scope),
    ownerColumn,
    {
      header: "Passed on retry",
      align: "right",
      cell: (test) => <Counted value={test.retries} href={flakesOf(scope, test.testId)} />,
    },
    {
      header: "Went both ways",
      align: "right",
      cell: (test) => <Counted value={test.flips} href={flakesOf(scope, test.testId)} />,
    },
    flakeRateColumn(scope),
    menuColumn,
  ],
});

export const quarantined = defineList({
  title: "In quarantine now",
  description: "They still run and count, but block no publish.",
  none: "No test is in quarantine.",
  read: (load, { teamId }, { cursor, limit }) => load("list_quarantined_tests", { teamId, cursor, limit }),
  columns: (scope) => [
    testColumn(scope),
    { header: "Reason", className: "wrap-anywhere", cell: ({ quarantine }) => quarantine?.reason },
    { header: "To be mended by", className: "wrap-anywhere", cell: ({ quarantine }) => quarantine?.owner },
    menuColumn,
  ],
});
