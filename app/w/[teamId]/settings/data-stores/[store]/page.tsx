import { unescape } from "node:querystring";
import { ChevronLeft, Rows3 } from "lucide-react";
import { ButtonLink } from "@/app/_ui/button";
import { Delete } from "@/app/_ui/delete";
import { FilterBar, SearchFilter } from "@/app/_ui/filters";
import { Section } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { AdminsOnly, EmptyState, NoMatches } from "@/app/_ui/states";
import { Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { shorten } from "@/lib/engine/values";
import { pagesOf } from "@/lib/links";
import { keyText } from "@/lib/stores/fields";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { RowSheet } from "./row-sheet";

export const metadata = { title: "Data Store" };

export default async function DataStorePage({ params, searchParams }: WorkspacePage<"store">) {
  const { teamId, store: segment } = await params;
  if (!may(await seatIn(teamId), "administer")) return <AdminsOnly what="manage Data Stores" />;
  const [store, pages] = [unescape(segment), pagesOf(teamId)];
  const filters = readFilters({ prefix: keyText, cursor: keyText }, await searchParams);
  const { items, nextCursor } = await load("list_data_store_rows", { teamId, store, ...filters });

  return (
    <Section
      title={<span className="wrap-anywhere">{store}</span>}
      description="A change here holds at once, for Live workflows too."
      actions={
        <>
          <ButtonLink variant="ghost" href={pages.dataStores}>
            <ChevronLeft />
            All stores
          </ButtonLink>
          <RowSheet store={store} />
        </>
      }
    >
      <FilterBar>
        <SearchFilter name="prefix" label="Key starts with" />
      </FilterBar>
      <Table
        label="Rows"
        // As text, because a value may have keys that cannot pass from server to browser as they are.
        rows={items.map(({ value, ...row }) => ({ ...row, json: JSON.stringify(value) }))}
        rowKey={({ key }) => key}
        empty={
          (filters.prefix ?? filters.cursor) ? (
            <NoMatches noun="rows" clear={pages.dataStore(store)} />
          ) : (
            <EmptyState icon={Rows3} title="No rows yet">
              Add one here, or write one with a store/put step.
            </EmptyState>
          )
        }
        columns={[
          {
            header: "Key",
            className: "md:w-1/4",
            cell: ({ key, json }) => <RowSheet store={store} row={{ key, json }} />,
          },
          {
            header: "Value",
            cell: ({ json }) => (
              <span className="line-clamp-1 font-mono text-xs break-all text-muted">{shorten(json, 120)}</span>
            ),
          },
          {
            header: "Changed",
            className: "whitespace-nowrap text-muted",
            cell: ({ updatedAt }) => <Time value={updatedAt} />,
          },
          {
            header: "Actions",
            unlabelled: true,
            align: "right",
            cell: ({ key }) => (
              <Delete
                operation="delete_data_store_row"
                input={{ store, key }}
                noun="row"
                name={key}
                description="The row and its value are deleted for good."
              />
            ),
          },
        ]}
      />
      <Paging nextCursor={nextCursor} />
    </Section>
  );
}
