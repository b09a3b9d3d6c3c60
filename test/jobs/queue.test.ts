import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { openDatabase } from "@/db/client";
import { inWorkspace } from "@/db/workspace";
import { defineJob, enqueue, jobsInHand, startQueue, wakeQueue } from "@/lib/jobs/queue";
import { testDatabase } from "../support/greenroom";

const seen = [];
let busiest = 0;
const note = defineJob({
  name: "note",
  slots: 2,
  expireSeconds: 60,
  retries: 1,
  async handle({ text }) {
    busiest = Math.max(busiest, jobsInHand());
    seen.push(text);
    if (text === "fails") throw new Error("A sample failure.");
  },
});

let close, stop;
const inTeam = (work) => inWorkspace(inject("fixtures").teams[0].teamId, work);

beforeAll(async () => {
  close = await openDatabase(await testDatabase());
  stop = startQueue([note]);
});
afterAll(() => stop().then(close));

test("runs each committed job when it is due, once for a key, and again after a failure", async () => {
  const undone = inTeam(async (tx) => {
    await enqueue(tx, note, { text: "rolled back" });
    tx.rollback();
  });
  await expect(undone).rejects.toThrow("Rollback");
  await inTeam(async (tx) => {
    await enqueue(tx, note, { text: "tomorrow" }, { at: new Date(Date.now() + 86_400_000) });
    for (const text of ["keyed", "keyed again"]) await enqueue(tx, note, { text }, { key: "one" });
    for (const text of ["fails", "$1", "b"]) await enqueue(tx, note, { text });
  });
  wakeQueue();
  await expect.poll(() => seen.toSorted()).toEqual(["$1", "b", "fails", "fails", "keyed"]);
  expect(busiest).toBe(2);
});

test("a workspace cannot read the queue", async () => {
  const refusal = await inTeam((tx) => tx.execute(sql`select data from pgboss.job`)).catch((error) => error.cause);
  expect(refusal.message).toContain("permission denied");
});
