// Apart from days.ts, so that a page which runs a form need not load Temporal.
export const DAY_MS = 86_400_000;

/** Days are `YYYY-MM-DD`. */
export const addDays = (day: string, days: number) =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
