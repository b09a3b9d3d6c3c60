import type { ReactNode } from "react";
import { formatDuration } from "@/app/_ui/format";
import { RowLink, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { KindBadge, ModeBadge, StatusOf } from "./status";

interface Props {
  teamId: string;
  label: string;
  runs: ResultOf<"list_workflow_executions">["items"];
  empty?: ReactNode;
  /** All are of one workflow, so each goes by its revision. */
  ofOneWorkflow?: boolean;
}

export function RunsTable({ teamId, label, runs, empty, ofOneWorkflow }: Props) {
  return (
    <Table
      label={label}
      terse
      rows={runs}
      rowKey={(run) => run.executionId}
      empty={empty}
      columns={[
        {
          header: ofOneWorkflow ? "Run" : "Workflow",
          className: "md:w-1/3",
          cell: (run) => (
            <>
              <RowLink href={pagesOf(teamId).run(run.executionId)}>
                {ofOneWorkflow ? `Revision ${run.revision}` : run.workflowName}
              </RowLink>{" "}
              <KindBadge kind={run.kind} />
              {run.failure && <p className="line-clamp-1 text-xs text-muted wrap-anywhere">{run.failure.message}</p>}
            </>
          ),
        },
        {
          header: "Status",
          cell: ({ status, resumesAt }) => (
            <>
              <StatusOf status={status} resumesAt={resumesAt} />
              {resumesAt && (
                <p className="text-xs whitespace-nowrap text-muted">
                  until <Time value={resumesAt} />
                </p>
              )}
            </>
          ),
        },
        { header: "Mode", cell: (run) => <ModeBadge mode={run.writeMode} /> },
        {
          header: "Started by",
          className: "text-muted lg:min-w-40 xl:min-w-44",
          cell: ({ startedBy }) => (
            <span className="line-clamp-1 wrap-anywhere">{startedBy.connectionName ?? startedBy.name}</span>
          ),
        },
        {
          header: "Took",
          align: "right",
          hideOnPhone: true,
          className: "whitespace-nowrap text-muted",
          cell: ({ durationMs }) => (durationMs === null ? "–" : formatDuration(durationMs)),
        },
        {
          header: "Started",
          align: "right",
          className: "whitespace-nowrap text-muted",
          cell: (run) => <Time value={run.startedAt} />,
        },
      ]}
    />
  );
}
