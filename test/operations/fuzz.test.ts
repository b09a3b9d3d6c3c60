// Each operation's valid call, with one argument replaced by an awkward value.
import postgres from "postgres";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PERMISSIONS } from "@/lib/access/permissions";
import { OPERATIONS } from "@/lib/operations/catalogue";
import { schemasOf } from "@/lib/operations/schemas";
import { fingerprintOf, someChanges } from "../support/fuzz";
import { startGreenroom } from "../support/greenroom";
import { SAMPLE_CALLS } from "../support/sample-calls";

let greenroom, workspace, sql, fingerprint;
const open = { requestsPerMinute: 1_000_000, billableRuns: true, maxConcurrentRuns: 20, monthlyStepCredits: 10_000 };

beforeAll(async () => {
  greenroom = await startGreenroom();
  workspace = greenroom.workspace();
  const { databaseUrl } = greenroom.database;
  if (!databaseUrl) return;
  sql = postgres(databaseUrl, { max: 1 });
  const tables = await sql`select tablename from pg_tables where schemaname = 'public' and tablename !~ ${RESTLESS}`;
  fingerprint = fingerprintOf(
    tables.map(({ tablename }) => tablename),
    STARTED,
  );
});
afterAll(() => Promise.all([greenroom.stop(), sql?.end()]));

/** Tables that counting a request, or the work that earlier calls started, may change at any moment. */
const RESTLESS = `^(activity|request_windows|throttles|usage|runs|journal|reviews|approvals|triggers|case_batches|tests|results|result_scopes|failure_causes|failing_spells|resolved_steps)$|^(plan_|evidence)|_(results|tallies|rollups)$`;

/** Of those, the rows that only a call adds. */
const STARTED = ["runs where case_id is null", "case_batches", "plan_executions", "plan_results", "triggers"];

/** The embedded database takes no second connection, so there only the answers are checked. */
const stored = () => sql?.unsafe(fingerprint, [], { prepare: true });

test.each(OPERATIONS.filter(({ permission }) => PERMISSIONS[permission].level !== null))(
  "$name answers, or refuses and changes nothing",
  async (operation) => {
    const { name } = operation;
    const { admin } = workspace;
    await admin.rest("resume_runs");
    await admin.rest("update_safeguards", open);
    let valid = await SAMPLE_CALLS[name](workspace);
    const broke = [];
    for (const change of someChanges(schemasOf(operation).input, valid, 6)) {
      const before = await stored();
      const refusal = await admin.rest(name, { ...valid, ...change }).then(
        () => undefined,
        (error) => error,
      );
      const shown = JSON.stringify(change).slice(0, 200);
      if (refusal && !(refusal.status < 500)) broke.push(shown);
      else if (refusal) expect(await stored(), shown).toEqual(before);
      else if (operation.action) valid = await SAMPLE_CALLS[name](workspace);
    }
    expect(broke, greenroom.output().slice(-1000)).toEqual([]);
  },
);
