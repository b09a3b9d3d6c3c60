import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { DAY_MS } from "@/lib/add-days";
import { breakShape, withBreaks } from "./breaks";
import { flakyTestSchema, readFlakyTests } from "./flaky";
import { iso, rankedCount, rankingOf, type Slice } from "./rows";
import { at, type Stretch, within } from "./spans";
import { failingAtEnd, spellsAcross } from "./spells";
import { described, ranAtOf, testSchema } from "./tests";
import type { View } from "./view";

/** A test is no longer running once it has gone this long without a result. */
const SILENCE_MS = 7 * DAY_MS;

const listOf = <Item extends z.ZodType>(item: Item, description: string) =>
  z.object({ count: z.number(), items: z.array(item) }).describe(description);

export const changesSchema = z.object({
  newlyFailing: listOf(testSchema.extend(breakShape), "Began to fail in the period, and had not passed by its end."),
  fixed: listOf(
    testSchema.extend({ failingSince: z.string(), fixedAt: z.string() }),
    "Passing as the period ended, after failing at its start or for a day or more.",
  ),
  newlyFlaky: listOf(flakyTestSchema, "Flaky in the period, and not in the one before."),
  new: listOf(testSchema.extend({ firstRanAt: z.string() }), "First ran in the period."),
  noLongerRunning: listOf(
    testSchema.extend({ lastRanAt: z.string() }),
    "Reached 7 days without a result in the period, and has not run since.",
  ),
});
export type Changes = z.infer<typeof changesSchema>;

export const CHANGE_KINDS = changesSchema.keyof().options;
export type ChangeKind = keyof Changes;

/** `times` names the query's columns of times. Writing those out for every row would take as long as finding them. */
async function listed<Row>(view: View, query: SQL, times: string[], slice: Slice) {
  const written = times.map((name) => sql`${iso(sql`${sql.identifier(name)}`)} as ${sql.identifier(name)}`);
  const select = sql`"testId", ${sql.join(written, sql`, `)}`;
  return described(view, await rankingOf<Row & { testId: string }>(view.tx, query, slice, select));
}

const testsBy = (view: View, column: SQL, as: string, stretch: Stretch) => sql`
  select id as "testId", ${column} as ${sql.identifier(as)}, ${rankedCount} from tests
  where ${within(column, stretch)} and ${view.covers(sql`scope_id`)} order by ${column} desc, id`;

/** Each list has the newest change first. */
const READERS: { [Kind in ChangeKind]: (view: View, slice: Slice) => Promise<Changes[Kind]> } = {
  async newlyFailing(view, slice) {
    const query = sql`select test_id as "testId", began_at as "failingSince", ${rankedCount}
      from ${failingAtEnd(view)} as spell where began_at >= ${at(view.start)} order by began_at desc, test_id`;
    const { count, items } = await listed<{ failingSince: string }>(view, query, ["failingSince"], slice);
    return { count, items: await withBreaks(view, items) };
  },
  fixed: (view, slice) =>
    listed(
      view,
      sql`select test_id as "testId", began_at as "failingSince", ended_at as "fixedAt", ${rankedCount}
        from (
          select test_id, max(began_at) as began_at, max(ended_at) as ended_at 
          from ${spellsAcross(view, view.start, view.end)} group by 1 having max(ended_at) < ${at(view.end)}
        ) as spell where ${view.coversTest(sql`test_id`)} order by ended_at desc, test_id`,
      ["failingSince", "fixedAt"],
      slice,
    ),
  newlyFlaky: (view, slice) => readFlakyTests(view, slice, { newly: true }),
  new: (view, slice) => listed(view, testsBy(view, ranAtOf(view).first, "firstRanAt", view), ["firstRanAt"], slice),
  noLongerRunning(view, slice) {
    const lastRan = {
      start: new Date(+view.start - SILENCE_MS),
      end: new Date(Math.min(+view.end, Date.now()) - SILENCE_MS),
    };
    return listed(view, testsBy(view, ranAtOf(view).last, "lastRanAt", lastRan), ["lastRanAt"], slice);
  },
};

/** With `only`, the other lists have their counts alone. */
export async function readKinds<Kind extends ChangeKind>(view: View, kinds: Kind[], slice: Slice, only?: ChangeKind) {
  // Asked together, the queries share round trips.
  const lists = kinds.map(async (kind) => [
    kind,
    await READERS[kind](view, (only ?? kind) === kind ? slice : { limit: 0 }),
  ]);
  return Object.fromEntries(await Promise.all(lists)) as Pick<Changes, Kind>;
}

export const readChanges = (view: View, slice: Slice): Promise<Changes> => readKinds(view, CHANGE_KINDS, slice);
