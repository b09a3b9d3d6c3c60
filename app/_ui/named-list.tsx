import type { ComponentProps } from "react";
import { z } from "zod";
import { plainText } from "@/lib/fields";
import { FilterBar, SearchFilter } from "./filters";
import { capitalised } from "./format";
import { Paging } from "./paging";
import { NoMatches } from "./states";
import { Table } from "./table";

export const NAME_FILTERS = { search: plainText(200), cursor: z.guid() };

interface Props<Row> extends Pick<ComponentProps<typeof Table<Row>>, "columns" | "rowKey" | "empty"> {
  /** In the plural. */
  noun: string;
  /** The page, without its filters. */
  path: string;
  filters: { search?: string; cursor?: string };
  page: { items: Row[]; nextCursor: string | null };
}

/** A page of a list that is searched by name. */
export function NamedList<Row>({ noun, path, filters, page: { items, nextCursor }, empty, ...table }: Props<Row>) {
  const isFiltered = Object.keys(filters).length > 0;
  return (
    <div className="space-y-3">
      {(isFiltered || items.length > 0) && (
        <FilterBar>
          <SearchFilter name="search" label="Search by name" />
        </FilterBar>
      )}
      <Table
        {...table}
        label={capitalised(noun)}
        terse
        rows={items}
        empty={isFiltered ? <NoMatches noun={noun} clear={path} /> : empty}
      />
      <Paging nextCursor={nextCursor} />
    </div>
  );
}
