import { KeyRound } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { Code } from "@/app/_ui/code";
import { Confirm } from "@/app/_ui/dialog";
import { Section } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { AdminsOnly, EmptyState } from "@/app/_ui/states";
import { Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import * as fields from "@/lib/fields";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { UsedBy, WouldBreak } from "../_uses/used-by";
import { withUses } from "../_uses/uses";
import { SecretSheet } from "./secret-sheet";

export const metadata = { title: "Secrets" };

export default async function SecretsPage({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  if (!may(await seatIn(teamId), "administer")) return <AdminsOnly what="manage secrets" />;
  const { items, nextCursor } = await load("list_secrets", {
    teamId,
    ...readFilters({ cursor: fields.name }, await searchParams),
  });

  return (
    <Section
      title="Secrets"
      description="Tokens and passwords that steps can send, only to the hosts that you name. Nobody can read one back."
      actions={<SecretSheet />}
    >
      <Table
        label="Secrets"
        rows={await withUses(teamId, "secret", items)}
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
                <Confirm
                  trigger={
                    <Button size="sm" variant="ghost" aria-label={`Remove ${name}`}>
                      Remove
                    </Button>
                  }
                  title={`Remove ${name}?`}
                  description="Its value is deleted for good."
                  name="delete_secret"
                  input={{ name }}
                  confirm="Remove secret"
                  success={`Removed ${name}`}
                  danger
                >
                  <WouldBreak teamId={teamId} uses={uses} />
                </Confirm>
              </div>
            ),
          },
        ]}
      />
      <Paging nextCursor={nextCursor} />
    </Section>
  );
}
