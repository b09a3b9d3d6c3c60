import { Cron } from "croner";
import { Temporal } from "temporal-polyfill";
import { z } from "zod";
import { messageOf } from "./errors";
import * as fields from "./fields";

const UNIT_MS = { m: 60_000, h: 3_600_000, d: 86_400_000 };

export const interval = z
  .string()
  .regex(/^[1-9]\d{0,3}[mhd]$/, 'Expected minutes, hours or days, such as "15m", "6h" or "1d"');

export const schedule = z
  .strictObject({
    cron: z.string().max(200).optional().describe("Five fields: minute, hour, day of month, month, day of week."),
    timeZone: z.string().max(100).optional().describe("For cron, such as Europe/Prague. Default: UTC."),
    every: interval.optional(),
  })
  .superRefine(({ cron, timeZone = "UTC", every }, context) => {
    const refuse = (message: string, ...path: string[]) => context.addIssue({ code: "custom", message, path });
    if ((cron === undefined) === (every === undefined)) return refuse('Give either "cron" or "every"');
    const wrongZone = fields.timeZone.safeParse(timeZone).error?.issues[0];
    if (wrongZone) return refuse(wrongZone.message, "timeZone");
    if (cron === undefined) return;
    try {
      if (!/^(@\w+|\S+(\s+\S+){4})$/.test(cron.trim())) refuse("Expected five fields, such as 0 9 * * 1-5", "cron");
      else if (!nextTime({ cron, timeZone }, new Date())) refuse("No date ever matches it", "cron");
    } catch (error) {
      refuse(messageOf(error), "cron");
    }
  });

export type Schedule = { cron?: string; timeZone?: string; every?: string };

/** Croner loses a skipped time where the clock jumps to midnight, so each jump on the way is searched as well. */
function nextMatch(cron: string, timezone: string, after: Date) {
  const next = new Cron(cron, { timezone }).nextRun(after);
  let before = Temporal.Instant.fromEpochMilliseconds(+after).toZonedDateTimeISO(timezone);
  for (;;) {
    const change = before.getTimeZoneTransition("next");
    if (!next || !change || change.epochMilliseconds >= +next) return next;
    const wallClock = ({ offsetNanoseconds }: Temporal.ZonedDateTime) =>
      change.epochMilliseconds + offsetNanoseconds / 1e6;
    const match = new Cron(cron, { timezone: "UTC" }).nextRun(new Date(wallClock(before) - 1000));
    if (match && +match < wallClock(change)) return new Date(change.epochMilliseconds);
    before = change;
  }
}

/**
 * The first time later than `after`, or null if none will come. An interval counts from `since`: pass the last time
 * that was due, and a late tick does not shift those after it. A daily time that a clock change skips comes when the
 * clock jumps, and one that it repeats comes the first time round.
 */
export function nextTime({ cron, timeZone = "UTC", every }: Schedule, after: Date, since = after): Date | null {
  if (!every) return cron ? nextMatch(cron, timeZone, after) : null;
  const step = parseInt(every) * UNIT_MS[every.at(-1) as keyof typeof UNIT_MS];
  const passed = Math.max(0, Math.floor((+after - +since) / step) + 1);
  return new Date(+since + passed * step);
}

export function nextTimes(of: Schedule, after: Date, count: number, since = after): Date[] {
  const times: Date[] = [];
  while (times.length < count) {
    const next = nextTime(of, times.at(-1) ?? after, since);
    if (!next) break;
    times.push(next);
  }
  return times;
}
