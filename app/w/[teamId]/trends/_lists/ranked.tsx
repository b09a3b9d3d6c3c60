"use client";

// Drawn on the client's side of the boundary, so that a page carries each row once more as data, not as elements.
import { ButtonLink } from "@/app/_ui/button";
import { formatNumber } from "@/app/_ui/format";
import { Section } from "@/app/_ui/page";
import { Table } from "@/app/_ui/table";
import type { Ranking } from "@/lib/insights/rows";
import { CsvLink } from "../csv-link";
import { linksOf, type Scope } from "../scope";
import { type ItemOf, listNamed, type ListName } from "./all";
import { Nothing } from "./cells";

interface Props<Name extends ListName> {
  name: Name;
  scope: Scope;
  ranking: Ranking<ItemOf<Name>>;
}

export function RankedTable<Name extends ListName>({ name, scope, ranking: { items } }: Props<Name>) {
  const list = listNamed(name);
  return (
    <Table
      label={list.title}
      rows={items}
      // A row's open dialog must stay with its test when a refresh reorders the rows.
      rowKey={(item) => (item as { testId?: string }).testId ?? items.indexOf(item)}
      columns={list.columns(scope)}
      empty={<Nothing>{list.none}</Nothing>}
    />
  );
}

/** The top of a ranking. A `brief` one shares its row of the page, and has no room for the description. */
export function Ranked<Name extends ListName>({ brief, ...props }: Props<Name> & { brief?: boolean }) {
  const { name, scope, ranking } = props;
  const list = listNamed(name);
  // An export is of today's rows, which frozen ones may not match.
  const exported = scope.frozenAt === undefined;
  return (
    <Section
      title={list.title}
      description={!brief && list.description}
      actions={
        <>
          {ranking.count > ranking.items.length && (
            <ButtonLink size="sm" variant="ghost" prefetch={false} href={linksOf(scope).list(name)}>
              See all {formatNumber(ranking.count)}
              <span className="sr-only">: {list.title}</span>
            </ButtonLink>
          )}
          {exported && list.csv && ranking.count > 0 && <CsvLink scope={scope} of={list.csv} />}
        </>
      }
    >
      <RankedTable {...props} />
    </Section>
  );
}
