import fc from "fast-check";
import { expect, test } from "vitest";
import { TEST_OUTCOMES } from "@/lib/cases/outcomes";
import { addDays } from "@/lib/days";
import { chain, set } from "../support/workflows";
import { countsOf, groupBy, isFailure, judged, nameOf, quantileOf, spellsOf } from "./model";
import { allOf, useTeams } from "./support";

const newTeam = useTeams();

// Clocks change in March and April: by half an hour on Lord Howe, and at midnight in Havana and Santiago.
const ZONES = [
  "UTC",
  "Asia/Kolkata",
  "Asia/Kathmandu",
  "Pacific/Chatham",
  "Australia/Lord_Howe",
  "America/Havana",
  "America/Santiago",
  "America/St_Johns",
];
const FIRST = "2025-02-01";

const oneOf = fc.constantFrom;
const time = fc
  .oneof(
    fc.integer({ min: 0, max: 100 * 96 }).map((quarter) => Date.parse(FIRST) + quarter * 900_000),
    fc.integer({ min: 0, max: 2 * 96 }).map((quarter) => Date.parse("2025-04-05") + quarter * 900_000),
    oneOf(Date.parse("2025-03-09T05:00Z"), Date.parse("2025-03-20T18:30Z")),
  )
  .chain((ms) => oneOf(ms, ms, ms - 1))
  .map((ms) => new Date(ms));

const result = fc.record({
  source: oneOf("web", "api"),
  suite: oneOf("open", "secret"),
  name: oneOf("a", "b"),
  browser: oneOf("", "", "firefox"),
  outcome: oneOf("passed", "passed", "passed", "failed", ...TEST_OUTCOMES),
  message: oneOf("Timed out after 5 ms", "Timed out after 70 ms", "No such user"),
  flaky: oneOf(false, false, false, true),
  workInProgress: oneOf(false, false, false, true),
  commit: oneOf(null, "c1", "c2", "c3"),
  durationMs: fc.option(fc.integer({ min: 1, max: 1_000_000 })),
  ranAt: time,
});

const question = fc.record({
  first: fc.integer({ min: 0, max: 66 }),
  length: oneOf(1, 3, 30, 70),
  timeZone: oneOf(...ZONES),
  workInProgress: oneOf(false, false, true),
  filter: oneOf(
    {},
    {},
    { source: "web" },
    { suite: "secret" },
    { browser: "firefox" },
    { source: "api", suite: "open" },
  ),
  role: oneOf("owner", "viewer"),
});

const sizesOf = (results, keyOf) =>
  Object.fromEntries([...groupBy(results, keyOf)].map(([key, all]) => [key, all.length]));
const tableOf = (items, keyOf, valueOf) => Object.fromEntries(items.map((item) => [keyOf(item), valueOf(item)]));

async function check(call, everything, { first, length, timeZone, workInProgress, filter, role }) {
  const [from, to] = [addDays(FIRST, first), addDays(FIRST, first + length - 1)];
  const format = new Intl.DateTimeFormat("sv", { timeZone });
  const dayOf = (when) => format.format(new Date(when));
  const seen = everything
    .filter((one) => role === "owner" || !one.workflowId)
    .filter((one) => Object.entries(filter).every(([key, value]) => one[key] === value))
    .map((one) => ({ ...one, day: dayOf(one.ranAt) }));
  const line = seen.filter((one) => one.workInProgress === workInProgress);
  const isInside = ({ day }) => day >= from && day <= to;
  const isBefore = ({ day }) => day >= addDays(from, -length) && day < from;
  const own = line.filter(isInside);
  const days = { from, to, timeZone };
  const asked = { ...days, ...filter, workInProgress };

  const trends = await call("get_test_trends", asked);
  expect(trends).toMatchObject({
    total: countsOf(own),
    previous: countsOf(line.filter(isBefore)),
    workInProgress: countsOf(seen.filter((one) => one.workInProgress && isInside(one))),
    buckets: Array.from({ length }, (_, index) => addDays(from, index)).map((date) => ({
      date,
      ...countsOf(own.filter(({ day }) => day === date)),
    })),
  });
  const { buckets: weeks } = await call("get_test_trends", { ...asked, interval: "week" });
  const weekOf = ({ day }) => weeks.findLast(({ date }) => date <= day).date;
  expect(weeks).toMatchObject(weeks.map(({ date }) => countsOf(own.filter((one) => weekOf(one) === date))));
  for (const [name, share] of [
    ["medianMs", 0.5],
    ["p95Ms", 0.95],
  ]) {
    const exact = quantileOf(own, share);
    if (exact === null) expect(trends.total[name]).toBeNull();
    else expect(Math.abs(trends.total[name] / exact - 1)).toBeLessThan(0.1);
  }

  const bySuite = await allOf(call, "get_test_breakdown", { ...asked, by: "suite", limit: 1 });
  expect(
    tableOf(
      bySuite,
      ({ key }) => key,
      ({ key: _key, name: _name, ...figures }) => figures,
    ),
  ).toEqual(
    tableOf(
      [...groupBy(own, ({ suite }) => suite)],
      ([suite]) => suite,
      ([suite, results]) => ({
        ...countsOf(results),
        previousPassRate: countsOf(line.filter((one) => one.suite === suite && isBefore(one))).passRate,
      }),
    ),
  );

  const failures = own.filter(isFailure);
  const worst = await allOf(call, "get_worst_tests", asked);
  expect(tableOf(worst, nameOf, (one) => one.failures)).toEqual(sizesOf(failures, nameOf));
  const causes = await allOf(call, "get_failure_causes", asked);
  expect(
    tableOf(
      causes,
      ({ pattern }) => pattern,
      (one) => one.failures,
    ),
  ).toEqual(sizesOf(failures, ({ message }) => message.replace(/\d+/, "<n>")));
  const flakes = seen.filter((one) => one.retried || one.flipped);
  const flaky = await allOf(call, "get_flaky_tests", { ...days, ...filter });
  expect(tableOf(flaky, nameOf, (one) => one.retries + one.flips)).toEqual(sizesOf(flakes.filter(isInside), nameOf));

  const { rankings } = await call("get_trend_rankings", asked);
  const owners = await allOf(call, "get_failures_by_owner", asked);
  for (const [name, all] of Object.entries({ failures: worst, owners, causes, flaky }))
    expect(rankings[name], name).toEqual({ count: all.length, items: all.slice(0, 8) });

  const lines = (results) =>
    results.map((one) => `${new Date(one.ranAt).toISOString()} ${nameOf(one)} ${one.outcome} ${one.flipped}`);
  const listed = async (more) =>
    lines(await allOf(call, "list_test_results", { ...asked, limit: 11, ...more })).reverse();
  expect(await listed({})).toEqual(lines(own));
  expect(await listed({ outcome: "flaky" })).toEqual(lines(own.filter((one) => one.retried || one.flipped)));
  for (const { causeId, failures } of causes) expect(await listed({ causeId })).toHaveLength(failures);

  const tests = [...groupBy(line, nameOf)].map(([name, results]) => {
    const spells = spellsOf(results).filter(({ failingSince }) => dayOf(failingSince) <= to);
    const open = spells.find(({ fixedAt }) => !fixedAt || dayOf(fixedAt) > to);
    const touching = spells.filter(({ fixedAt }) => !fixedAt || dayOf(fixedAt) >= from);
    const lasted = ({ failingSince, fixedAt }) =>
      dayOf(failingSince) < from || new Date(fixedAt) - new Date(failingSince) >= 86_400_000;
    const [firstRun] = results.filter(({ outcome }) => outcome !== "skipped");
    return {
      name,
      touching,
      newlyFailing: open && dayOf(open.failingSince) >= from,
      fixed: !open && touching.some(lasted),
      new: firstRun && isInside(firstRun),
    };
  });
  const changes = await call("get_test_changes", asked);
  for (const kind of ["newlyFailing", "fixed", "new"])
    expect(changes[kind].items.map(nameOf).sort(), kind).toEqual(
      tests
        .filter((one) => one[kind])
        .map(({ name }) => name)
        .sort(),
    );
  const wasFlaky = new Set(flakes.filter(isBefore).map(nameOf));
  expect(changes.newlyFlaky.items).toEqual(flaky.filter((one) => !wasFlaky.has(nameOf(one))));

  for (const one of worst.slice(0, 2)) {
    const history = await call("get_test_history", { ...days, workInProgress, testId: one.testId });
    const results = own.filter((result) => nameOf(result) === nameOf(one));
    expect(history.total).toEqual({
      ...countsOf(results),
      medianMs: quantileOf(results, 0.5),
      p95Ms: quantileOf(results, 0.95),
    });
    expect(history.spells).toEqual(tests.find(({ name }) => name === nameOf(one)).touching.toReversed());
  }
}

test.each([1, 2])("every answer equals a count of the raw results, in any order and zone: seed %i", async (seed) => {
  const team = await newTeam();
  const { workflowId } = await team.owner("create_workflow", { definition: chain(set({ sample: true })) });
  await team.owner("set_workflow_private", { workflowId, private: true });
  const uploads = fc
    .sample(fc.array(result, { minLength: 1, maxLength: 40, size: "max" }), { seed, numRuns: 20, unbiased: true })
    .map((upload) => upload.map((one) => (one.suite === "secret" ? { ...one, workflowId } : one)));
  for (const upload of uploads) await team.record(upload);
  const everything = judged(uploads.flat());
  for (const asked of fc.sample(question, { seed, numRuns: 6, unbiased: true }))
    await check(team[asked.role], everything, asked);
});
