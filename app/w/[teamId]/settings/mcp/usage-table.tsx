import { Gauge } from "lucide-react";
import { formatNumber } from "@/app/_ui/format";
import { withQuery } from "@/app/_ui/query";
import { EmptyState } from "@/app/_ui/states";
import { RowLink, Table } from "@/app/_ui/table";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";

export function UsageTable({ teamId, usage }: { teamId: string; usage: ResultOf<"get_usage"> }) {
  const runsOf = (connectionId: string) => withQuery(pagesOf(teamId).runs, { connectionId, from: `${usage.month}-01` });
  return (
    <Table
      label="Usage by connection"
      rows={usage.connections}
      rowKey={({ connectionId }) => connectionId}
      empty={<EmptyState icon={Gauge} title="No connection has run anything this month" />}
      columns={[
        {
          header: "Connection",
          className: "md:w-1/2",
          cell: ({ connectionId, name }) => <RowLink href={runsOf(connectionId)}>{name}</RowLink>,
        },
        { header: "Runs", align: "right", cell: ({ runs }) => formatNumber(runs) },
        { header: "Step credits", align: "right", cell: ({ stepCredits }) => formatNumber(stepCredits) },
        { header: "AI tokens", align: "right", cell: ({ aiTokens }) => formatNumber(aiTokens) },
        { header: "API units", align: "right", cell: ({ apiUnits }) => formatNumber(apiUnits) },
      ]}
    />
  );
}
