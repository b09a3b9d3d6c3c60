// How much of a period's figures a page or a review shows.
import { addDays } from "@/lib/add-days";

export const ROWS_SHOWN = 8;

export const MARKS_SHOWN = 1000;

/** Past three months, a bar for each day is too thin to read or press. */
export const intervalFor = ({ from, to }: { from: string; to: string }) => (addDays(from, 92) < to ? "week" : "day");
