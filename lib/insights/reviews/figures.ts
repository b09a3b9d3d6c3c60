// Everything that the Trends page shows of a period, and that a review freezes.
import { NIL } from "uuid";
import { z } from "zod";
import type { Seat } from "@/lib/access/seat";
import { DIMENSIONS, readBreakdowns } from "../breakdown";
import { readCauses } from "../causes";
import { readChanges } from "../changes";
import { readFlakyTests } from "../flaky";
import { readMarks } from "../marks";
import { type Test, withTests } from "../tests";
import { readTrends } from "../trends";
import type { Question, View } from "../view";
import { readFailuresAndOwners, readWorstTests } from "../worst";
import { intervalFor, MARKS_SHOWN, ROWS_SHOWN } from "./shown";

/** Sees what every member does, and so no private workflow. What a team shares is read through it. */
export const sharedSeat = ({ workspace }: Seat): Seat => ({
  workspace,
  user: { id: NIL, name: "", email: "" },
  role: "viewer",
  connection: null,
});

const top = { limit: ROWS_SHOWN };

/** This and the next are halves of about equal work. Within each, the queries share round trips. */
export async function readTestRankings(view: View) {
  const [{ failures, owners }, timeBroken, flaky] = await Promise.all([
    readFailuresAndOwners(view, ROWS_SHOWN),
    readWorstTests(view, { by: "timeBroken" }, top),
    readFlakyTests(view, top),
  ]);
  return { failures, timeBroken, owners, flaky };
}

export async function readOtherRankings(view: View) {
  const [causes, breakdowns] = await Promise.all([readCauses(view, top), readBreakdowns(view, DIMENSIONS, top)]);
  return { causes, ...breakdowns };
}

const readRankings = async (view: View) => ({ ...(await readTestRankings(view)), ...(await readOtherRankings(view)) });
export type Rankings = Awaited<ReturnType<typeof readRankings>>;

export async function readFigures(view: View) {
  const interval = intervalFor(view);
  return {
    trends: await readTrends(view, interval),
    changes: await readChanges(view, top),
    marks: await readMarks(view, interval, { limit: MARKS_SHOWN }),
    rankings: await readRankings(view),
  };
}
export type Figures = Awaited<ReturnType<typeof readFigures>>;

/** A meeting hands tests out and quarantines them, and its slides should show that. The figures stay as they were. */
export async function refreshTests(view: Pick<View, "tx" | "seat">, { changes, rankings }: Figures) {
  const lists = [...Object.values(changes), rankings.failures, rankings.timeBroken, rankings.flaky];
  const shown = lists.flatMap<Test>(({ items }) => items);
  const current = await withTests(
    view,
    shown.map((row) => ({ testId: row.testId, row })),
  );
  for (const { row, owner, quarantine } of current) Object.assign(row, { owner, quarantine });
}

export const headlineSchema = z.object({
  passRate: z.number().nullable(),
  previousPassRate: z.number().nullable(),
  newlyFailing: z.number(),
  fixed: z.number(),
  flaky: z.number(),
});
export type Headline = z.infer<typeof headlineSchema>;

export const headlineOf = ({ trends, changes, rankings }: Figures): Headline => ({
  passRate: trends.total.passRate,
  previousPassRate: trends.previous.passRate,
  newlyFailing: changes.newlyFailing.count,
  fixed: changes.fixed.count,
  flaky: rankings.flaky.count,
});

export type ReviewQuestion = Omit<Question, "workInProgress"> & { timeZone: string };
