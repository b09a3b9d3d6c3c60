import { z } from "zod";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import type { Seat } from "@/lib/access/seat";
import { addDays, withUsualDays } from "@/lib/days";
import { day } from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { NAMELESS, RANGES, type Scope } from "./scope";

export const label = z
  .string()
  .max(LIMITS.testNameChars)
  .transform((text) => (text === NAMELESS ? "" : text));

const FILTERS = {
  days: z.coerce.number().pipe(z.literal(RANGES)),
  from: day,
  to: day,
  source: label,
  workflowId: z.guid(),
  suite: label,
  browser: label,
  workInProgress: z.stringbool(),
};

/** Two days in either order make a period, cut to its last year. Pages show the period that came of it. */
export function readScope(
  { workspace }: Seat,
  query: Awaited<WorkspacePage["searchParams"]>,
  usualDays?: number,
): Scope {
  const { days = usualDays, ...filters } = readFilters(FILTERS, query);
  const { from: start, to: end } = withUsualDays(filters, workspace.timeZone, days);
  const [first, to] = start <= end ? [start, end] : [end, start];
  const from = [first, addDays(to, -366), "1970-01-01"].reduce((a, b) => (a > b ? a : b));
  return { teamId: workspace.id, timeZone: workspace.timeZone, ...filters, from, to };
}
