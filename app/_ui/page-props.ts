import { z } from "zod";
import { startOfDay } from "@/lib/days";

/** What Next.js gives a page under /w/[teamId]. `More` names its other path segments. */
export interface WorkspacePage<More extends string = never> {
  params: Promise<Record<"teamId" | More, string>>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** The filters in a URL. Anyone can edit a URL, so a value that does not fit is no filter, and no error. */
export function readFilters<Shape extends Record<string, z.ZodType>>(
  shape: Shape,
  query: Awaited<WorkspacePage["searchParams"]>,
) {
  const read = Object.entries(shape).map(([name, schema]) => [name, schema.safeParse(query[name] || undefined).data]);
  return Object.fromEntries(read.filter(([, value]) => value !== undefined)) as {
    [Name in keyof Shape]?: z.output<Shape[Name]>;
  };
}

/** Two days in a zone, both included, as the `from` and `to` of a list. */
export const periodOf = ({ from, to }: { from?: string; to?: string }, timeZone: string) => ({
  from: from && startOfDay(from, timeZone).toISOString(),
  to: to && startOfDay(to, timeZone, 1).toISOString(),
});

/** The cursor of a list that pages by position. */
export const position = z.string().regex(/^\d{1,9}$/);

/** A filter's options, from the label of each value. */
export const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
