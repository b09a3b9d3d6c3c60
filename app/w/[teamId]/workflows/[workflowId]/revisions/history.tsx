"use client";

import { Radio, Tag } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { withQuery } from "@/app/_ui/query";
import { RowLink, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { pagesOf } from "@/lib/links";
import { useWorkflow } from "../_header/current";
import { type Revision, RevisionMenu } from "./revision-menu";

function Periods({ livePeriods }: Revision) {
  if (livePeriods.length === 0) return <span className="text-muted">Never</span>;
  return (
    <ul className="space-y-0.5 text-xs">
      {livePeriods.map(({ from, until }) => (
        <li key={from}>
          {!until && "Since "}
          <Time value={from} />
          {until && (
            <>
              {" to "}
              <Time value={until} />
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

/** `before` is the page of the history, which choosing a comparison keeps. */
export function History({ revisions, before }: { revisions: Revision[]; before?: string }) {
  const { teamId, workflow } = useWorkflow();
  const path = pagesOf(teamId).workflowRevisions(workflow.workflowId);
  const comparing = (from: number | null, to: number) => `${withQuery(path, { before, from, to })}#comparison`;
  return (
    <Table
      label="Revisions"
      rows={revisions}
      rowKey={({ revision }) => revision}
      columns={[
        {
          header: "Revision",
          cell: ({ revision, label, live }) => (
            <div className="max-md:pr-8">
              <span className="flex items-center gap-2 whitespace-nowrap">
                <RowLink href={comparing(null, revision)}>Revision {revision}</RowLink>
                {live && (
                  <Badge tone="good" icon={Radio}>
                    Live
                  </Badge>
                )}
              </span>
              {label && (
                <span className="flex gap-1 text-xs text-muted wrap-anywhere">
                  <Tag className="mt-0.5 size-3 shrink-0" />
                  {label}
                </span>
              )}
            </div>
          ),
        },
        {
          header: "Saved by",
          cell: ({ savedBy: { name, connectionName, client } }) => (
            <div className="wrap-anywhere">
              {name}
              <span className="line-clamp-1 text-xs text-muted">
                {connectionName ? [connectionName, client].filter(Boolean).join(" · ") : "In the dashboard"}
              </span>
            </div>
          ),
        },
        { header: "Saved", className: "whitespace-nowrap", cell: ({ savedAt }) => <Time value={savedAt} /> },
        { header: "Live", cell: (row) => <Periods {...row} /> },
        {
          header: "Actions",
          unlabelled: true,
          align: "right",
          className: "max-md:absolute max-md:top-2 max-md:right-2",
          cell: (row) => <RevisionMenu {...row} comparing={comparing} />,
        },
      ]}
    />
  );
}
