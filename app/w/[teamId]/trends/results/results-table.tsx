import Link from "next/link";
import type { ReactNode } from "react";
import { Badge, Status } from "@/app/_ui/badge";
import { CASE_STATUSES } from "@/app/_ui/case-status";
import { formatDuration } from "@/app/_ui/format";
import { type Column, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import type { ListedResult } from "@/lib/insights/list-results";
import { shortCommit } from "@/lib/insights/wording";
import { pagesOf } from "@/lib/links";
import { Muted, testColumn } from "../_lists/cells";
import type { Scope } from "../scope";

function Outcome({ outcome, retried, flipped, message }: ListedResult) {
  return (
    <div className="min-w-0 space-y-1 text-left">
      <div className="flex flex-wrap items-center gap-x-2">
        <Status tone={CASE_STATUSES[outcome].tone}>{CASE_STATUSES[outcome].label}</Status>
        {(retried || flipped) && <Badge tone="warn">{retried ? "On a retry" : "Flaky"}</Badge>}
      </div>
      {message && (
        <details className="group font-mono text-xs/5 text-muted wrap-anywhere">
          <summary className="line-clamp-2 min-h-6 whitespace-pre-wrap group-open:line-clamp-none">{message}</summary>
        </details>
      )}
    </div>
  );
}

function Tested({ revision, commit, branch, workInProgress }: ListedResult) {
  const what = [revision && `Revision ${revision}`, commit && shortCommit(commit), branch].filter(Boolean).join(" · ");
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2 wrap-anywhere">
      {what || <Muted />}
      {workInProgress && <Badge>Work in progress</Badge>}
    </span>
  );
}

interface Props {
  scope: Scope;
  results: ListedResult[];
  /** Leaves out the column that would name it in every row. */
  ofOneTest?: boolean;
  empty: ReactNode;
}

export function ResultsTable({ scope, results, ofOneTest, empty }: Props) {
  const columns: Column<ListedResult>[] = [
    ...(ofOneTest ? [] : [testColumn(scope)]),
    { header: "Outcome", className: "md:w-2/5", cell: Outcome },
    { header: "Tested", cell: Tested },
    {
      header: "Took",
      align: "right",
      className: "whitespace-nowrap",
      cell: ({ durationMs }) => (durationMs === null ? <Muted /> : formatDuration(durationMs)),
    },
    {
      header: "When",
      className: "whitespace-nowrap",
      cell({ ranAt, runId, planExecutionId }) {
        const pages = pagesOf(scope.teamId);
        const href = planExecutionId ? pages.planExecution(planExecutionId) : runId && pages.run(runId);
        return href ? (
          <Link href={href} prefetch={false} className="link">
            <Time value={ranAt} />
          </Link>
        ) : (
          <Time value={ranAt} />
        );
      },
    },
  ];
  return <Table label="Results" rows={results} rowKey={({ resultId }) => resultId} columns={columns} empty={empty} />;
}
