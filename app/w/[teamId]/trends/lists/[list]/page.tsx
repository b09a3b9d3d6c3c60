import { notFound } from "next/navigation";
import { z } from "zod";
import { PageHeader } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { listNamed, type ListName, LISTS } from "../../_lists/all";
import { RankedTable } from "../../_lists/ranked";
import { CsvLink } from "../../csv-link";
import { label, readScope } from "../../read-scope";
import { describeScope, linksOf } from "../../scope";
import { Surroundings } from "../../surroundings";

const known = (name: string) => (Object.hasOwn(LISTS, name) ? (name as ListName) : notFound());

export const generateMetadata = async ({ params }: WorkspacePage<"list">) => ({
  title: LISTS[known((await params).list)].title,
});

export default async function ListPage({ params, searchParams }: WorkspacePage<"list">) {
  const { teamId, list: asked } = await params;
  const name = known(asked);
  const [seat, query, list] = [await seatIn(teamId), await searchParams, listNamed(name)];
  const scope = readScope(seat, query);
  const { cursor, owner } = readFilters({ cursor: z.string().regex(/^\d{1,9}$/), owner: label }, query);
  const ranking = await list.read(load, scope, { cursor, owner, limit: 50 });
  const next = Number(cursor ?? 0) + ranking.items.length;
  return (
    <Surroundings seat={seat}>
      <PageHeader
        back={{ href: linksOf(scope).trends(), label: "Trends" }}
        title={owner === undefined ? list.title : `${list.title}: ${owner || "no owner"}`}
        description={`${describeScope(scope)}. ${list.description}`}
        actions={list.csv && <CsvLink scope={scope} of={{ ...list.csv, owner }} />}
      />
      <RankedTable name={name} scope={scope} ranking={ranking} />
      <Paging nextCursor={next < ranking.count ? String(next) : null} />
    </Surroundings>
  );
}
