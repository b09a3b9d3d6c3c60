import { Temporal } from "temporal-polyfill";
import { addDays } from "./add-days";
import { Refusal } from "./errors";

export { addDays };

const MOST_DAYS = 367;

/** Days are `YYYY-MM-DD`. */
export const today = (timeZone: string) => Temporal.Now.plainDateISO(timeZone).toString();

/** The instant that a day, or the one `later` days on, begins in a zone. */
export const startOfDay = (day: string, timeZone: string, later = 0) =>
  new Date(Temporal.PlainDate.from(day).add({ days: later }).toZonedDateTime(timeZone).epochMilliseconds);

export const USUAL_DAYS = 30;

/** Fills in the ends that a question leaves out: a period ends today, and is `length` days long. */
export function withUsualDays(asked: { from?: string; to?: string }, timeZone: string, length = USUAL_DAYS) {
  const { to = today(timeZone), from = addDays(to, 1 - length) } = asked;
  return { from, to };
}

/** Both ends included. */
export function daysBetween(from: string, to: string): string[] {
  const length = Temporal.PlainDate.from(from).until(to).days + 1;
  if (length < 1) throw new Refusal("INVALID_INPUT", "to: Expected a day no earlier than from.", "Swap the two days.");
  if (length > MOST_DAYS)
    throw new Refusal(
      "LIMIT_EXCEEDED",
      `The period is ${length} days, past the limit of ${MOST_DAYS}.`,
      "Ask for a year at a time.",
    );
  return Array.from({ length }, (_, index) => addDays(from, index));
}
