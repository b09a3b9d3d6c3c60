import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { checkout } from "../cli/support";
import { startGreenroom } from "../support/greenroom";

const REPORT = `<testsuite name="cart" tests="9" timestamp="2026-03-01T10:00:00">
  <testcase name="adds"/><testcase name="pays"><failure message="Declined"/></testcase>
  <testcase name="ships"><flakyFailure/></testcase></testsuite>`;
const COUNTS = { tests: 3, passed: 2, failed: 1, errored: 0, skipped: 0, flaky: 1 };

let greenroom;
beforeAll(async () => void (greenroom = await startGreenroom()));
afterAll(() => greenroom.stop());

async function upload({ token }, query, body = REPORT) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${greenroom.url}/api/v1/results?${query}`, { method: "POST", headers, body });
  return { status: response.status, ...(await response.json()) };
}

const days = async (client) =>
  (await client.rest("get_test_trends", { from: "2026-03-01", to: "2026-03-02", timeZone: "UTC" })).buckets.map(
    ({ passed, failed }) => [passed, failed],
  );

test("an upload counts once, even when sent several times at once, and a refused one not at all", async () => {
  const { people, admin, connect } = greenroom.workspace();
  const answers = await Promise.all([1, 2, 3].map(() => upload(people.owner, "source=unit")));
  expect(answers.map(({ result }) => result.counts)).toEqual([COUNTS, COUNTS, COUNTS]);
  expect(answers.filter(({ result }) => !result.repeated)).toHaveLength(1);
  await upload(people.owner, "source=unit&commit=&ranAt=2026-03-02T05:00:00+02:00");

  const refusals = [
    [await upload(people.owner, "source=cut", REPORT.slice(0, -5)), 400, "cut off"],
    [await upload(people.owner, ""), 400, "source"],
    [await upload(people.owner, "source=greenroom"), 400, "kept for"],
    [await upload(people.owner, "source=a&ranAt=today"), 400, "ranAt"],
    [await upload(people.owner, "source=a&ranAt=2926-03-01T10:00:00Z"), 400, "ranAt: Expected a time that has passed"],
    [await upload(people.owner, "source=a&brunch=x"), 400, "branch"],
    [await upload(await connect("build_no_test"), "source=a"), 403, "Build drafts"],
    [await upload({ token: "none" }, "source=a"), 401, "token"],
  ];
  for (const [answer, status, cause] of refusals)
    expect(answer).toMatchObject({ status, error: { message: expect.stringContaining(cause) } });
  expect(await days(admin)).toEqual([
    [2, 1],
    [2, 1],
  ]);
  const { items } = await admin.rest("list_activity", { action: "results.uploaded", outcome: "ok" });
  expect(items).toHaveLength(2);
});

test("a time from a clock that is ahead does not outrank the results that follow it", async () => {
  const { people, admin } = greenroom.workspace();
  await upload(people.owner, `source=unit&ranAt=${new Date(Date.now() + 3_600_000).toISOString()}`);
  expect((await admin.rest("get_test_changes")).newlyFailing.count).toBe(1);
  await upload(people.owner, "source=unit", '<testsuite name="cart"><testcase name="pays"/></testsuite>');
  expect((await admin.rest("get_test_changes")).newlyFailing.count).toBe(0);
});

test("greenroom upload sends each report in a folder, on the branch that CI names", async () => {
  const { people, admin } = greenroom.workspace();
  const { cwd, runWith } = checkout(greenroom.url, people.owner.token);
  mkdirSync(join(cwd, "out"));
  writeFileSync(join(cwd, "out/a.xml"), "<html/>");
  writeFileSync(join(cwd, "out/b.xml"), REPORT);
  const onBranch = (name) =>
    runWith(
      { GITHUB_ACTIONS: "true", GITHUB_EVENT_NAME: "push", GITHUB_REF: `refs/heads/${name}` },
      "upload",
      "out",
      "--source",
      "unit",
    );
  const { code, output } = await onBranch("try-it");
  expect(code).toBe(1);
  expect(output).toContain("a.xml: This is XML but not JUnit");
  expect(output).toContain("b.xml: 3 tests: 2 passed, 1 failed, 1 flaky");
  await onBranch("main");
  const { items } = await admin.rest("list_activity", { action: "results.uploaded", outcome: "ok" });
  expect(items.map(({ after }) => after.branch)).toEqual(["main", "try-it"]);
});
