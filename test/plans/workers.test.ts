import { sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { startGreenroom, withDatabase } from "../support/greenroom";
import { plansOf, startApi } from "./support";

test("after a crash the case in hand is aborted, the plan ends, and each schedule ticks as whoever armed it", async () => {
  const api = await startApi();
  const greenroom = await startGreenroom({ allowHosts: [api.host] });
  onTestFinished(() => Promise.all([greenroom.stop(), api.close()]));
  const { admin, connect } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  const [kept, lowered] = [await connect("full"), await connect("full")];
  const t = plansOf(admin, api);
  const schedule = { every: "1d" };
  const ticking = await plansOf(kept, api).planFor(["/tick"], { schedule });
  const disarmed = await plansOf(lowered, api).planFor(["/never"], { schedule });
  await admin.rest("update_connection", { connectionId: lowered.connectionId, level: "build" });
  const id = await t.start((await t.planFor(["/before", "/hang", "/after"], { retries: 2 })).planId);
  await api.reached("/hang");

  await greenroom.stop();
  // A day passes for the schedules, and the lease runs out.
  await withDatabase(greenroom.database, async (db) => {
    await db.execute(sql`update plan_results set lease_until = now() where lease_until is not null`);
    await db.execute(sql`update pgboss.job set start_after = now() where name = 'plan-tick'`);
  });
  await greenroom.start();

  expect(await t.ended(id)).toMatchObject({ status: "completed", result: "aborted", passedCount: 2, abortedCount: 1 });
  expect((await t.results(id))[1]).toMatchObject({ status: "aborted", cause: "WORKER_LOST", attempts: 1 });
  expect(["/before", "/hang", "/after"].map((path) => api.sentTo(path).length)).toEqual([1, 1, 1]);

  const planOf = ({ planId }) => t.call("get_test_plan", { test_plan_id: planId });
  await vi.waitUntil(
    async () => (await planOf(ticking)).lastExecution?.endTime && !(await planOf(disarmed)).armedBy,
    20_000,
  );
  const { lastExecution, nextRunAt } = await planOf(ticking);
  expect(lastExecution).toMatchObject({
    trigger: "schedule",
    result: "passed",
    startedBy: { connectionId: kept.connectionId },
  });
  expect(Math.round((Date.parse(nextRunAt) - Date.now()) / 86_400_000)).toBe(2);
  expect(await planOf(disarmed)).toMatchObject({
    lastExecution: null,
    scheduleNotice: expect.stringContaining("no longer has Full access"),
  });
  expect([api.sentTo("/tick").length, api.sentTo("/never").length]).toEqual([1, 0]);
});
