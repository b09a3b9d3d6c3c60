// What lies beside the results: the changes that people made, and what connections spent.
import Link from "next/link";
import { count } from "@/app/_ui/format";
import { withQuery } from "@/app/_ui/query";
import { Time } from "@/app/_ui/time";
import type { Mark } from "@/lib/insights/marks";
import { describeActor } from "@/lib/insights/wording";
import { pagesOf } from "@/lib/links";
import type { Scope } from "../scope";
import { Counted, Muted } from "./cells";
import { defineList } from "./list";
import { Refusals } from "./refusals";

export function describeMark({ kind, count: times, workflowName, revision }: Mark) {
  if (kind === "safeguards") return `Safeguards changed${times > 1 ? ` ${times} times` : ""}`;
  if (kind === "publish") return `Published revision ${revision} of ${workflowName}`;
  return times > 1
    ? `${count(times, "revision")} of ${workflowName}, up to ${revision}`
    : `Revision ${revision} of ${workflowName}`;
}

/** Only an admin is told who changed the safeguards, and only an admin can open the log. */
function behind({ teamId }: Scope, { kind, workflowId, revision, count: times, date, by }: Mark) {
  const pages = pagesOf(teamId);
  if (!workflowId || !revision) return by && withQuery(pages.activity, { userId: by.userId, from: date, to: date });
  const from = kind === "revision" ? Math.max(1, revision - times) : undefined;
  return `${withQuery(pages.workflowRevisions(workflowId), { from, to: revision })}#comparison`;
}

export const marks = defineList({
  csv: { table: "marks" },
  title: "What happened",
  description: "Revisions, publishes and safeguard changes, newest first.",
  none: "Nothing was changed in the period.",
  read: (load, { teamId, from, to, workflowId }, { cursor, limit }) =>
    load("get_trend_marks", { teamId, from, to, workflowId, cursor, limit }),
  columns: (scope) => [
    {
      header: "Change",
      className: "wrap-anywhere",
      cell(mark) {
        const href = behind(scope, mark);
        return (
          <>
            {href ? (
              <Link href={href} prefetch={false} className="link font-medium">
                {describeMark(mark)}
              </Link>
            ) : (
              <span className="font-medium">{describeMark(mark)}</span>
            )}
            {mark.detail && mark.kind !== "publish" && (
              <p className="text-xs text-muted first-letter:uppercase">{mark.detail}</p>
            )}
          </>
        );
      },
    },
    { header: "By", className: "wrap-anywhere", cell: ({ by }) => (by ? describeActor(by) : <Muted>An admin</Muted>) },
    { header: "When", className: "whitespace-nowrap", cell: ({ at }) => <Time value={at} /> },
  ],
});

export const usage = defineList({
  csv: { table: "usage" },
  title: "Usage by connection",
  description: "Admins see every connection, and other members their own.",
  none: "No connection spent anything or was refused.",
  read: (load, { teamId, from, to }, { cursor, limit }) =>
    load("get_usage_by_connection", { teamId, from, to, cursor, limit }),
  columns({ teamId, from, to }) {
    const pages = pagesOf(teamId);
    const runsOf = (connectionId: string) => withQuery(pages.runs, { connectionId, from, to });
    return [
      { header: "Connection", className: "font-medium wrap-anywhere", cell: ({ name }) => name },
      {
        header: "Step credits",
        align: "right",
        cell: (row) => <Counted value={row.stepCredits} href={runsOf(row.connectionId)} />,
      },
      {
        header: "AI tokens",
        align: "right",
        cell: (row) => <Counted value={row.aiTokens} href={runsOf(row.connectionId)} />,
      },
      {
        header: "Refusals",
        align: "right",
        cell: ({ refusals, connectionId }) => (
          <Refusals value={refusals} href={withQuery(pages.activity, { connectionId, outcome: "refused", from, to })} />
        ),
      },
    ];
  },
});
