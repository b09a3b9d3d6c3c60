import fc from "fast-check";
import { Temporal } from "temporal-polyfill";
import { expect, test } from "vitest";
import { nextTime, nextTimes } from "@/lib/schedules";

const HOUR = 3_600_000;
const iso = (times) => times.map((time) => time.toISOString());

/** Changes of an hour, half an hour and two hours, at night and at midnight, in both halves of the world. */
const ZONES = ["Europe/Prague", "America/New_York", "America/Santiago", "America/Havana", "America/Nuuk"].concat([
  "Australia/Lord_Howe",
  "Antarctica/Troll",
  "Africa/Cairo",
  "Asia/Beirut",
  "Pacific/Chatham",
]);
const CHANGES = ZONES.flatMap((zone) => {
  const first = Temporal.ZonedDateTime.from(`2025-01-01[${zone}]`).getTimeZoneTransition("next");
  return [first, first.getTimeZoneTransition("next")];
});

test("a daily time comes once on each day around a clock change, whenever it is asked for", () => {
  const minutes = fc.integer({ min: -150, max: 150 });
  fc.assert(
    fc.property(fc.constantFrom(...CHANGES), minutes, minutes, (change, near, asked) => {
      const wall = change.toPlainDateTime().add({ minutes: near });
      const daily = { cron: `${wall.minute} ${wall.hour} * * *`, timeZone: change.timeZoneId };
      const expected = [-1, 0, 1, 2].map((days) => {
        const zoned = wall.add({ days }).toZonedDateTime(change.timeZoneId);
        const skipped = !zoned.toPlainDateTime().equals(wall.add({ days }));
        return new Date((skipped ? change : zoned).epochMilliseconds);
      });
      expect(iso(nextTimes(daily, new Date(+expected[0] - HOUR), 4))).toEqual(iso(expected));
      const now = new Date(change.epochMilliseconds + asked * 60_000);
      expect(nextTime(daily, now)).toEqual(expected.find((time) => time > now));
    }),
    { seed: 20270104, numRuns: 500 },
  );
});

test("an hourly time keeps coming each hour through a clock change on the hour", () => {
  for (const change of CHANGES.filter(({ timeZoneId }) => !/Lord_Howe|Chatham/.test(timeZoneId))) {
    const from = new Date(change.epochMilliseconds - 3 * HOUR);
    const times = nextTimes({ cron: "0 * * * *", timeZone: change.timeZoneId }, from, 6);
    expect(times.slice(1).map((time, index) => time - times[index])).toEqual(Array(5).fill(HOUR));
  }
});

test("an interval keeps its beat after a late tick", () => {
  const due = new Date("2027-01-01T00:00:00Z");
  expect(iso(nextTimes({ every: "6h" }, due, 2))).toEqual(["2027-01-01T06:00:00.000Z", "2027-01-01T12:00:00.000Z"]);
  expect(nextTime({ every: "6h" }, new Date("2027-01-01T13:07:00Z"), due)).toEqual(new Date("2027-01-01T18:00:00Z"));
  expect(nextTime({ every: "1d" }, new Date("2026-12-01T00:00:00Z"), due)).toEqual(due);
});
