import type { Column } from "@/app/_ui/table";
import type { ChangeKind, Changes } from "@/lib/insights/changes";
import type { Ranking } from "@/lib/insights/rows";
import { CHANGE_LABELS, describeActor, describeSuspect } from "@/lib/insights/wording";
import { BreakSheet } from "../_tests/break";
import type { Scope } from "../scope";
import { dayColumn, menuColumn, Muted, ownerColumn, testColumn } from "./cells";
import type { List } from "./list";
import { flakeRateColumn } from "./tests";

type Item<Kind extends ChangeKind> = Changes[Kind]["items"][number];

const change = <Kind extends ChangeKind>(
  kind: Kind,
  description: string,
  none: string,
  columns: (scope: Scope) => Column<Item<Kind>>[],
): List<Item<Kind>> => ({
  title: CHANGE_LABELS[kind],
  description,
  none,
  csv: { table: "changes" },
  read: async (load, scope, { cursor, limit }) =>
    (await load("get_test_changes", { ...scope, kind, cursor, limit }))[kind] as Ranking<Item<Kind>>,
  columns: (scope) => [testColumn(scope), ...columns(scope), menuColumn],
});

export const newlyFailing = change(
  "newlyFailing",
  "Began to fail in the period, and had not passed by its end.",
  "No test began to fail.",
  ({ teamId }) => [
    {
      header: "Began with",
      className: "wrap-anywhere",
      cell: ({ suspect, lastPass }) =>
        suspect ? (
          <div>
            {describeSuspect(suspect)}
            {suspect.madeBy && <p className="text-xs text-muted">{describeActor(suspect.madeBy)}</p>}
          </div>
        ) : (
          <Muted>{lastPass ? "No known change" : "Its first run"}</Muted>
        ),
    },
    dayColumn("Since", "failingSince"),
    ownerColumn,
    { header: "Why", unlabelled: true, className: "w-px", cell: (test) => <BreakSheet teamId={teamId} test={test} /> },
  ],
);

export const fixed = change(
  "fixed",
  "Failed for a while, and passed again by the period's end.",
  "No test was fixed.",
  () => [dayColumn("Fixed", "fixedAt")],
);

export const newlyFlaky = change(
  "newlyFlaky",
  "Flaky in the period, and not in the one before.",
  "No test turned flaky.",
  (scope) => [flakeRateColumn(scope)],
);

export const newTests = change("new", "Ran for the first time in the period.", "No test is new.", () => [
  dayColumn("First ran", "firstRanAt"),
]);

export const noLongerRunning = change(
  "noLongerRunning",
  "Reached seven days without a result, and has not run since.",
  "No test stopped running.",
  () => [dayColumn("Last ran", "lastRanAt")],
);
