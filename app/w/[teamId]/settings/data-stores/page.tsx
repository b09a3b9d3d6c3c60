import { Database } from "lucide-react";
import { Delete } from "@/app/_ui/delete";
import { Section } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { AdminsOnly, EmptyState } from "@/app/_ui/states";
import { RowLink, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { pagesOf } from "@/lib/links";
import { load } from "@/lib/transports/web/dashboard";
import { UsedBy, WouldBreak } from "../_uses/used-by";
import { listWithUses } from "../_uses/uses";
import { NewStore } from "./new-store";

export const metadata = { title: "Data Stores" };

export default async function DataStoresPage(props: WorkspacePage) {
  const list = await listWithUses(props, "store", (input) => load("list_data_stores", input));
  if (!list) return <AdminsOnly what="manage Data Stores" />;
  const { teamId, rows, nextCursor } = list;

  return (
    <Section
      title="Data Stores"
      description="What workflows remember between runs. Tests and Live workflows share the same rows."
      actions={<NewStore />}
    >
      <Table
        label="Data Stores"
        rows={rows}
        rowKey={({ name }) => name}
        empty={
          <EmptyState icon={Database} title="No Data Stores yet">
            Add one, and steps can read and write its rows by key.
          </EmptyState>
        }
        columns={[
          { header: "Name", cell: ({ name }) => <RowLink href={pagesOf(teamId).dataStore(name)}>{name}</RowLink> },
          { header: "Used by", cell: ({ name, uses }) => <UsedBy teamId={teamId} name={name} uses={uses} /> },
          {
            header: "Created",
            className: "whitespace-nowrap text-muted",
            cell: ({ createdAt }) => <Time value={createdAt} style="day" />,
          },
          {
            header: "Actions",
            unlabelled: true,
            align: "right",
            cell: ({ name, uses }) => (
              <Delete
                operation="delete_data_store"
                input={{ name }}
                noun="store"
                name={name}
                description="The store and all its rows are deleted for good."
              >
                <WouldBreak teamId={teamId} uses={uses} />
              </Delete>
            ),
          },
        ]}
      />
      <Paging nextCursor={nextCursor} />
    </Section>
  );
}
