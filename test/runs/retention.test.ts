import { sql } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import { expect, onTestFinished, test } from "vitest";
import { deleteOldRuns } from "@/lib/runs/retention";
import { startGreenroom, withDatabase } from "../support/greenroom";
import { chain, saveAndRun } from "../support/workflows";

test("runs go once they outlive their own workspace's retention, unless they have not ended", async () => {
  const greenroom = await startGreenroom();
  onTestFinished(() => greenroom.stop());
  const [brief, usual] = [greenroom.workspace(), greenroom.workspace()];
  await brief.admin.rest("update_safeguards", { runRetentionDays: 7 });
  await expect(brief.admin.rest("update_safeguards", { runRetentionDays: 6 })).rejects.toMatchObject({
    code: "INVALID_INPUT",
  });
  const cases = [
    { workspace: brief, days: 6.9, kept: true },
    { workspace: brief, days: 7.1, kept: false },
    { workspace: brief, days: 30, status: "waiting_approval", kept: true },
    { workspace: usual, days: 89, kept: true },
    { workspace: usual, days: 91, kept: false },
  ];
  for (const entry of cases) entry.id = (await saveAndRun(entry.workspace.admin, chain())).executionId;
  await greenroom.stop();

  await withDatabase(greenroom.database, async (db) => {
    for (const entry of cases) {
      entry.aged = uuid({ msecs: Math.round(Date.now() - entry.days * 86_400_000) });
      await db.execute(
        sql`update runs set id = ${entry.aged}, status = ${entry.status ?? "succeeded"} where id = ${entry.id}`,
      );
    }
    await deleteOldRuns();
    const left = (await db.execute(sql`select id from runs`)).map(({ id }) => id);
    expect(cases.map(({ aged }) => left.includes(aged))).toEqual(cases.map(({ kept }) => kept));
    expect(await db.execute(sql`select from activity where action = 'runs.started'`)).toHaveLength(cases.length);
  });
});
