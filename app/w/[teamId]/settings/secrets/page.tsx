import { KeyRound } from "lucide-react";
import { Code } from "@/app/_ui/code";
import { Section } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { AdminsOnly, EmptyState } from "@/app/_ui/states";
import { Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { load } from "@/lib/transports/web/dashboard";
import { Remove, UsedBy } from "../_uses/used-by";
import { listWithUses } from "../_uses/uses";
import { SecretSheet } from "./secret-sheet";

export const metadata = { title: "Secrets" };

export default async function SecretsPage(props: WorkspacePage) {
  const list = await listWithUses(props, "secret", (input) => load("list_secrets", input));
  if (!list) return <AdminsOnly what="manage secrets" />;
  const { teamId, rows, nextCursor } = list;

  return (
    <Section
      title="Secrets"
      description="Tokens and passwords that steps can send, only to the hosts that you name. Nobody can read one back."
      actions={<SecretSheet />}
    >
      <Table
        label="Secrets"
        rows={rows}
        rowKey={({ name }) => name}
        empty={
          <EmptyState icon={KeyRound} title="No secrets yet">
            Add one, then write{" "}
            <span className="whitespace-nowrap">
              <Code>{"{{ $secret.NAME }}"}</Code>
            </span>{" "}
            in a step that calls out.
          </EmptyState>
        }
        columns={[
          {
            header: "Name",
            cell: ({ name }) => <span className="font-mono text-xs font-medium wrap-anywhere">{name}</span>,
          },
          { header: "May be sent to", cell: ({ hosts }) => <span className="wrap-anywhere">{hosts.join(", ")}</span> },
          { header: "Used by", cell: ({ name, uses }) => <UsedBy teamId={teamId} name={name} uses={uses} /> },
          {
            header: "Last set",
            className: "whitespace-nowrap text-muted",
            cell: ({ updatedAt }) => <Time value={updatedAt} />,
          },
          {
            header: "Actions",
            unlabelled: true,
            cell: ({ name, hosts, uses }) => (
              <div className="flex gap-1.5 md:justify-end">
                <SecretSheet secret={{ name, hosts }} />
                <Remove
                  operation="delete_secret"
                  noun="secret"
                  name={name}
                  description="Its value is deleted for good."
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
