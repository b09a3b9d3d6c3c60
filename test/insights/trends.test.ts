import { parse } from "csv-parse/sync";
import { sql } from "drizzle-orm";
import { describe, expect, test, vi } from "vitest";
import { systemDb } from "@/db/client";
import { inWorkspace } from "@/db/workspace";
import { addDays, today } from "@/lib/days";
import { patternOf } from "@/lib/insights/cause-pattern";
import { recordResults } from "@/lib/insights/record";
import { invoke } from "@/lib/operations/invoke";
import { addUsage } from "@/lib/runs/usage";
import { serveTrendsExport } from "@/lib/transports/downloads";
import { freshKey } from "../support/client";
import { noServer } from "../support/database";
import { chain, set } from "../support/workflows";
import { useTeams } from "./support";

const newTeam = useTeams();

const MARCH = { from: "2025-03-08", to: "2025-03-14" };
const NOW = { from: addDays(today("UTC"), -1), to: addDays(today("UTC"), 1) };

const on = (day, name, outcome, more = {}) => ({
  source: "web",
  suite: "cart",
  name,
  outcome,
  ranAt: new Date(`2025-03-${day}T12:00Z`),
  ...more,
});
const names = ({ items }) => items.map(({ name }) => name);

test("a period that ends today counts what a closed one would, wherever it begins", async () => {
  const { owner, record } = await newTeam();
  const ages = [0, 1, 9, 20, 33, 47, 70];
  await record(ages.map((days) => on("08", "fails", "failed", { ranAt: new Date(Date.now() - days * 86_400_000) })));
  for (const days of [1, 8, 21, 32, 46, 71]) {
    const period = { from: addDays(today("UTC"), -days), to: NOW.to };
    const { items } = await owner("get_test_breakdown", { ...period, by: "suite" });
    expect(items[0].failed).toBe(ages.filter((age) => age <= days).length);
  }
});

const saying = (greeting) => chain(set({ greeting }));

/** A Live workflow whose one case passes. */
async function liveCase(call) {
  const { workflowId } = await call("create_workflow", { definition: saying("hello") });
  const { id: caseId } = await call("create_test_case", {
    name: "Greets",
    workflowId,
    expectedOutput: { greeting: "hello" },
  });
  const run = () => call("run_test_cases", { workflowId, ...freshKey() });
  await run();
  await call("publish_workflow", { workflowId });
  await run();
  const { testId } = (await call("list_test_results", { ...NOW, workflowId })).items[0];
  return { workflowId, caseId, testId, run };
}

test("what changed: each kind, and the commit where a failure began", async () => {
  const { viewer, record } = await newTeam();
  await record([
    ...["breaks", "flakes", "stays", "is dropped"].map((name) => on("02", name, "passed", { commit: "a1" })),
    ...["is mended", "always fails"].map((name) => on("02", name, "failed", { commit: "a1" })),
    ...["breaks", "always fails", "flakes"].map((name) => on("10", name, "failed", { commit: "b2" })),
    ...["is mended", "stays", "is added"].map((name) => on("10", name, "passed", { commit: "b2" })),
    on("10", "is dropped", "skipped"),
    on("10", "flakes", "passed", { commit: "b2", ranAt: new Date("2025-03-10T12:30Z") }),
    on("11", "always fails", "failed", { commit: "b2" }),
    on("12", "stays", "failed", { commit: "c3", branch: "try-it" }),
  ]);
  const changes = await viewer("get_test_changes", MARCH);
  expect(Object.values(changes).map(names)).toEqual([
    ["breaks"],
    ["is mended"],
    ["flakes"],
    ["is added"],
    ["is dropped"],
  ]);
  expect(changes.newlyFailing.items[0].suspect).toMatchObject({ kind: "commit", commit: "b2", previousCommit: "a1" });
  expect(names(await viewer("get_flaky_tests", MARCH))).toEqual(["flakes"]);
  expect(names(await viewer("get_worst_tests", { ...MARCH, by: "timeBroken" }))).toEqual(["always fails", "breaks"]);
  expect((await viewer("get_test_trends", { ...MARCH, interval: "week" })).buckets).toMatchObject([
    { date: "2025-03-08", passRate: null },
    { date: "2025-03-10", passed: 4, failed: 4, passRate: 0.5 },
  ]);
});

test("a ranking has its count on a page past its end too", async () => {
  const { viewer, record } = await newTeam();
  await record([on("10", "pays", "failed"), on("10", "ships", "failed")]);
  const past = { ...MARCH, cursor: "5" };
  expect(await viewer("get_worst_tests", past)).toEqual({ count: 2, items: [], nextCursor: null });
  expect(await viewer("get_test_breakdown", { ...past, by: "suite" })).toMatchObject({ count: 1, items: [] });
  expect((await viewer("get_test_changes", past)).newlyFailing).toEqual({ count: 2, items: [] });
});

test("a period ends today in its time zone and has 30 days, unless the question says otherwise", async () => {
  const { viewer, record } = await newTeam();
  await record([on("10", "flakes", "passed", { flaky: true, ranAt: new Date() }), on("10", "old", "failed")]);
  for (const timeZone of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
    const to = today(timeZone);
    const total = { passed: 1, failed: 0 };
    expect(await viewer("get_test_trends", { timeZone })).toMatchObject({ from: addDays(to, -29), to, total });
  }
  expect(names(await viewer("get_flaky_tests"))).toEqual(["flakes"]);
  expect(names((await viewer("get_test_changes")).new)).toEqual(["flakes"]);
  expect(await viewer("get_test_trends", { to: "2025-03-30" })).toMatchObject({
    from: "2025-03-01",
    total: { failed: 1 },
  });
});

test("storing a result reads few of the others, even with plans made for an empty table", async () => {
  const { teamId, owner, record } = await newTeam();
  await record(Array.from({ length: 300 }, (_, index) => on("10", `test ${index}`, "passed", { commit: "a1" })));
  const read = await inWorkspace(teamId, async (tx) => {
    const soFar = async () =>
      (await tx.execute(sql`select pg_stat_get_xact_tuples_returned('results_by_test'::regclass)::int as n`))[0].n;
    const before = await soFar();
    await recordResults(tx, owner.seat, [on("11", "test 0", "failed", { commit: "a1" })]);
    return (await soFar()) - before;
  });
  expect(read).toBeGreaterThan(0);
  expect(read).toBeLessThan(20);
  expect(names(await owner("get_flaky_tests", MARCH))).toEqual(["test 0"]);
});

test("a newly failing case names its revision and author, and quarantine lets it publish until its last day", async () => {
  const { owner, member, viewer } = await newTeam();
  const { workflowId, caseId, testId, run } = await liveCase(owner);
  await member("update_workflow", { workflowId, baseRevision: 1, definition: saying("goodbye") });
  await run();
  const verdict = async () => (await viewer("get_publish_gate", { workflowId })).verdict;
  expect(await verdict()).toBe("blocked");

  const quarantine = { owner: "Sample team", reason: "It is being rewritten", until: today("UTC") };
  for (const until of [addDays(today("UTC"), -1), addDays(today("UTC"), 91)])
    await expect(member("quarantine_test", { testId, ...quarantine, until })).rejects.toThrow(
      "until: Expected a day from",
    );
  const client = { ...owner.seat, connection: { id: crypto.randomUUID(), name: "Sample client", level: "admin" } };
  await expect(invoke([client], "quarantine_test", { testId, ...quarantine })).rejects.toThrow("is for people");
  await member("quarantine_test", { testId, ...quarantine });
  expect((await viewer("list_quarantined_tests")).items).toMatchObject([{ caseId, quarantine }]);
  await member("release_quarantine", { testId });
  expect(await verdict()).toBe("blocked");

  await member("quarantine_test", { testId, ...quarantine });
  vi.setSystemTime(Date.now() + 86_400_000);
  expect(await verdict().finally(vi.useRealTimers)).toBe("blocked");
  expect(await viewer("get_publish_gate", { workflowId })).toMatchObject({
    verdict: "quarantined",
    blocking: [],
    quarantined: [{ caseId, reason: "failed", quarantine }],
  });
  await member("publish_workflow", { workflowId });
  await run();

  const suspect = {
    kind: "revision",
    workflowId,
    revision: 2,
    previousRevision: 1,
    madeBy: { userId: member.seat.user.id },
  };
  expect((await viewer("get_test_changes", NOW)).newlyFailing.items).toMatchObject([{ testId, suspect, quarantine }]);
  expect((await viewer("get_test_history", { ...NOW, testId })).failing).toMatchObject({ suspect });
  const found = async (search) => (await viewer("get_test_breakdown", { ...NOW, by: "workflow", search })).count;
  expect([await found("PLE WORK"), await found("%")]).toEqual([1, 0]);
  expect((await viewer("get_test_breakdown", { ...NOW, by: "workflow" })).items).toMatchObject([
    { key: workflowId, name: "Sample workflow", passRate: 0.5 },
  ]);
  expect(await viewer("get_test_trends", NOW)).toMatchObject({
    total: { passed: 1, failed: 1 },
    workInProgress: { passed: 1, failed: 1 },
  });

  await owner("update_safeguards", { maxConcurrentRuns: 3 });
  expect((await viewer("get_trend_marks", { ...NOW, interval: "week" })).items.slice(0, 3)).toMatchObject([
    { kind: "safeguards", by: null, detail: null },
    { kind: "publish", revision: 2, detail: "quarantined" },
    { kind: "revision", revision: 2, by: { userId: member.seat.user.id } },
  ]);
});

test("an edited case is its own suspect, and is not flaky", async () => {
  const { owner, member } = await newTeam();
  const { caseId, run } = await liveCase(owner);
  await member("update_test_case", { caseId, name: "Greets anew", expectedOutput: { greeting: "hi" } });
  await run();
  expect(await owner("get_test_changes", NOW)).toMatchObject({
    newlyFailing: {
      items: [{ name: "Greets anew", suspect: { kind: "case", madeBy: { userId: member.seat.user.id } } }],
    },
    newlyFlaky: { count: 0 },
    new: { count: 1 },
  });
});

test("a private workflow's tests are not found, and hidden words reach neither rows nor causes", async () => {
  const { owner, member, record } = await newTeam();
  const { workflowId, testId } = await liveCase(owner);
  await owner("set_workflow_private", { workflowId, private: true });
  for (const name of ["get_test_history", "list_test_results"])
    await expect(member(name, { ...NOW, testId })).rejects.toMatchObject({ code: "NOT_FOUND" });
  await expect(member("set_test_owner", { testId, owner: "Me" })).rejects.toMatchObject({ code: "NOT_FOUND" });
  expect((await member("get_trend_marks", NOW)).items).toEqual([]);

  await record([
    on("10", "calls", "failed", { message: "Classified", called: [`${workflowId}@1`] }),
    on("10", "reads", "failed", { message: "Classified", readStore: true }),
  ]);
  const client = { ...member.seat, connection: { level: "read", dataStoreData: "none", workflowIds: null } };
  for (const name of ["list_test_results", "get_failure_causes", "get_test_changes"]) {
    const answer = JSON.stringify(await invoke([client], name, MARCH));
    expect(answer).toMatch(/calls|reads/);
    expect(answer).not.toMatch(new RegExp(`Classified|${workflowId}`));
  }
  expect((await owner("list_test_results", MARCH)).items).toMatchObject([
    { message: "Classified" },
    { message: "Classified" },
  ]);
});

test("owners, the main branch and usage", async () => {
  const { teamId, owner, member, record } = await newTeam();
  await record([on("10", "pays", "failed", { owner: "Checkout", branch: "refs/heads/master" })]);
  await record([on("09", "pays", "failed", { owner: "A former team" }), on("09", "ships", "errored")]);
  const owners = async () =>
    (await member("get_failures_by_owner", MARCH)).items.map((one) => [one.owner, one.failures]);
  expect(await owners()).toEqual([
    ["Checkout", 2],
    [null, 1],
  ]);
  const [{ testId }] = (await member("get_worst_tests", { ...MARCH, owner: "Checkout" })).items;
  await member("set_test_owner", { testId, owner: "Payments" });
  await owner("set_main_branch", { mainBranch: "trunk" });
  await record(["trunk", "main"].map((branch) => on("11", "pays", "failed", { owner: "Checkout", branch })));
  expect(await owners()).toEqual([
    ["Payments", 3],
    [null, 1],
  ]);

  const { connectionId } = await owner("create_connection", { name: "Sample client", level: "read" });
  const client = { ...owner.seat, connection: { id: connectionId, name: "Sample client", level: "read" } };
  for (const credits of [5, -2])
    await inWorkspace(teamId, async (tx) => {
      await addUsage(tx, client, { aiTokens: 10 });
      await tx.execute(sql`update usage set step_credits = step_credits + ${credits}`);
    });
  await expect(invoke([client], "stop_all_runs", {})).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
  expect((await owner("get_usage_by_connection", NOW)).items).toMatchObject([
    { connectionId, stepCredits: 3, aiTokens: 20, refusals: 1 },
  ]);
  expect((await member("get_usage_by_connection", NOW)).items).toEqual([]);
  expect((await owner("get_usage_by_connection", MARCH)).items).toEqual([]);
});

test("every table downloads as CSV, in which text stays text", async () => {
  const { viewer, record } = await newTeam();
  await record([on("10", "=1+1", "failed", { message: "One\0\ud800, two" }), on("11", "b", "passed", { flaky: true })]);
  const get = (query) =>
    serveTrendsExport(new Request(`http://localhost/?${new URLSearchParams({ ...MARCH, ...query })}`), [viewer.seat]);
  const rows = async (query) => parse(await (await get(query)).text(), { columns: true, bom: true });
  expect((await rows({})).map(({ passRate }) => passRate)).toEqual(["", "", "0", "1", "", "", ""]);
  expect(await rows({ table: "results", outcome: "failed" })).toMatchObject([
    { name: "'=1+1", message: "One\ufffd\ufffd, two", retried: "false" },
  ]);
  expect((await rows({ table: "changes" }))[0]).toMatchObject({
    change: "newlyFailing",
    "firstFailure.outcome": "failed",
  });
  for (const table of ["flaky", "worst", "owners", "causes"]) expect(await rows({ table }), table).toHaveLength(1);
  expect(await rows({ table: "breakdown", by: "suite" })).toMatchObject([{ name: "cart", passRate: "0.5" }]);
  expect(await rows({ table: "worst", workInProgress: "true" })).toEqual([]);
  expect((await (await get({ table: "breakdown" })).json()).error.message).toContain("by: Expected one of workflow");
});

test("a deleted workspace leaves no result or tally behind", async () => {
  const { teamId, owner, record } = await newTeam();
  await record([on("10", "a", "failed"), on("11", "a", "passed", { flaky: true })]);
  const tables = ["results", "tests", "outcome_tallies", "failure_tallies", "flake_tallies", "failing_spells"];
  const held = () =>
    Promise.all(
      tables.map(
        async (table) =>
          (await systemDb().execute(sql`select from ${sql.identifier(table)} where workspace_id = ${teamId}`)).length >
          0,
      ),
    );
  expect(await held()).not.toContain(false);
  await owner("delete_workspace", { name: owner.seat.workspace.name });
  expect(await held()).not.toContain(true);
});

describe.skipIf(noServer())("at once", () => {
  test("writers of the same tests neither deadlock nor lose a count", async () => {
    const { owner, record } = await newTeam();
    const { run } = await liveCase(owner);
    const upload = (turn) =>
      (turn % 2 ? ["web", "api", "greenroom"] : ["greenroom", "api", "web"]).map((source) =>
        on("10", "a", turn % 2 ? "failed" : "passed", {
          source,
          commit: "a1",
          ranAt: new Date(Date.parse("2025-03-10") + turn),
        }),
      );
    await Promise.all([run(), run(), ...[5, 2, 7, 0, 3, 6, 1, 4].map((turn) => record(upload(turn)))]);
    expect((await owner("get_test_trends", MARCH)).total).toMatchObject({ passed: 12, failed: 12, flaky: 21 });
    expect((await owner("get_test_trends", NOW)).total.passed).toBe(3);
  });
});

test.each([
  ["\x1b[31mTimeout 30000ms exceeded.\x1b[0m\n  at a.ts:1", "Timeout 5000ms exceeded.\n  at b.ts:9", true],
  ["expected:<Ann> but was:<Bo>", "expected:<Cy> but was:<>", true],
  [
    "No order 0192f3a4-1111-7abc-8def-0123456789ab at 2025-03-01T10:00:00Z",
    "No order 0192f3a4-2222-7abc-8def-ba9876543210 at 2025-04-11T09:30:00.5+02:00",
    true,
  ],
  ["connect ECONNREFUSED 127.0.0.1:5432", "connect ECONNREFUSED 10.0.0.12:6543", true],
  ["GET https://a.example.com/users/ann?x=1 failed", "GET https://a.example.com/cart failed", true],
  ["Request failed with status code 500", "Request failed with status code 404", false],
  ["Cannot read properties of undefined (reading 'id')", "Cannot read properties of undefined (reading 'name')", false],
  ["CartTest::testAdds\nNo database", 'App\\PayTest::testPays with data set "cash"\nNo database', true],
  ["CartTest::testAdds\nNo database", "CartTest::testAdds\nCard declined", false],
  ["Error:\n  No such user", "Error:\n  Card declined", false],
])("one cause or two: %j and %j", (one, other, isSame) => {
  expect(patternOf(one) === patternOf(other)).toBe(isSame);
});
