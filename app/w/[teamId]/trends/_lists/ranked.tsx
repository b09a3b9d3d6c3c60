import { ButtonLink } from "@/app/_ui/button";
import { formatNumber } from "@/app/_ui/format";
import { Section } from "@/app/_ui/page";
import { Table } from "@/app/_ui/table";
import { ROWS_SHOWN } from "@/lib/insights/reviews/shown";
import type { Ranking } from "@/lib/insights/rows";
import { CsvLink } from "../csv-link";
import { linksOf, type Scope } from "../scope";
import { Nothing } from "./cells";
import type { List } from "./list";

interface Props<Item> {
  list: List<Item>;
  scope: Scope;
  ranking: Ranking<Item>;
}

export function RankedTable<Item>({ list, scope, ranking: { items } }: Props<Item>) {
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
export function Ranked<Item>({ brief, ...props }: Props<Item> & { brief?: boolean }) {
  const { list, scope, ranking } = props;
  // An export is of today's rows, which frozen ones may not match.
  const exported = scope.frozenAt === undefined;
  return (
    <Section
      title={list.title}
      description={!brief && list.description}
      actions={
        <>
          {ranking.count > ranking.items.length && (
            <ButtonLink size="sm" variant="ghost" prefetch={false} href={linksOf(scope).list(list.name)}>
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

/** Reads a ranking that no review freezes, and shows its top unless it is empty. */
export async function TopOf<Item>({ list, scope }: Omit<Props<Item>, "ranking">) {
  const ranking = await list.read(scope, { limit: ROWS_SHOWN });
  return ranking.count > 0 && <Ranked list={list} scope={scope} ranking={ranking} />;
}
