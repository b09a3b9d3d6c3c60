import { Plug } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { count } from "@/app/_ui/format";
import { Section } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { AdminsOnly, EmptyState } from "@/app/_ui/states";
import { Table } from "@/app/_ui/table";
import { INTEGRATION_LABELS } from "@/lib/integrations/types";
import { load } from "@/lib/transports/web/dashboard";
import { Remove, UsedBy } from "../_uses/used-by";
import { listWithUses } from "../_uses/uses";
import { ConnectionTest } from "./connection-test";
import { type Integration, IntegrationSheet } from "./integration-sheet";
import { ToolsSheet } from "./tools-sheet";

export const metadata = { title: "Integrations" };

function Address({ settings: { host, url, tls } = {}, hosts }: Integration) {
  const address = typeof url === "string" ? new URL(url) : undefined;
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2 wrap-anywhere max-md:justify-end">
      {address?.host ?? (typeof host === "string" ? host : hosts.join(", "))}
      {(tls === "none" || address?.protocol === "http:") && <Badge tone="warn">Not encrypted</Badge>}
    </span>
  );
}

function InPreview({ type, readOnly, readTools = [] }: Integration) {
  if (type === "credential") return "Only polls run";
  if (readOnly) return "Queries run";
  if (readTools.length > 0) return `${count(readTools.length, "tool")} may run`;
  return <span className="text-muted">Held back</span>;
}

export default async function IntegrationsPage(props: WorkspacePage) {
  const list = await listWithUses(props, "key", (input) => load("list_integrations", input));
  if (!list) return <AdminsOnly what="manage integrations" />;
  const { teamId, rows, nextCursor } = list;

  return (
    <Section
      title="Integrations"
      description="The services that steps can call. Only connections that may use secrets can test with them."
      actions={<IntegrationSheet />}
    >
      <Table
        label="Integrations"
        rows={rows}
        rowKey={({ name }) => name}
        empty={
          <EmptyState icon={Plug} title="No integrations yet">
            Add Slack, a mail server, a PostgreSQL database or any MCP server, and steps can call it by name.
          </EmptyState>
        }
        columns={[
          {
            header: "Name",
            cell: ({ name, type }) => (
              <>
                <div className="font-mono text-xs font-medium wrap-anywhere">{name}</div>
                <div className="text-xs whitespace-nowrap text-muted">{INTEGRATION_LABELS[type]}</div>
              </>
            ),
          },
          { header: "Address", cell: (row) => <Address {...row} /> },
          { header: "In preview", className: "whitespace-nowrap", cell: (row) => <InPreview {...row} /> },
          { header: "Used by", cell: ({ name, uses }) => <UsedBy teamId={teamId} name={name} uses={uses} /> },
          {
            header: "Actions",
            unlabelled: true,
            cell: ({ uses, ...saved }) => (
              <div className="flex gap-1.5 md:justify-end">
                {saved.readTools && <ToolsSheet name={saved.name} readTools={saved.readTools} />}
                {saved.type !== "credential" && <ConnectionTest name={saved.name} />}
                <IntegrationSheet saved={saved} />
                <Remove
                  operation="delete_integration"
                  noun="integration"
                  name={saved.name}
                  description="Its settings and its credential are deleted for good."
                  teamId={teamId}
                  uses={uses}
                />
              </div>
            ),
          },
        ]}
      />
      <Paging nextCursor={nextCursor} />
    </Section>
  );
}
