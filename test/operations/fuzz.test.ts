// Each operation's valid call, with one argument replaced by an awkward value. FUZZ=1000 tries every such call.
import fc from "fast-check";
import postgres from "postgres";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PERMISSIONS } from "@/lib/access/permissions";
import { OPERATIONS } from "@/lib/operations/catalogue";
import { schemasOf } from "@/lib/operations/schemas";
import { startGreenroom } from "../support/greenroom";
import { SAMPLE_CALLS } from "../support/sample-calls";

const CALLS_EACH = Number(process.env.FUZZ ?? 6);

const TEXTS = [
  "",
  "\0",
  "a\ud800",
  "%_\\'\"",
  "__proto__",
  "{{ 1 +",
  "-1",
  "9".repeat(30),
  "𝒳".repeat(60),
  "x".repeat(5000),
];
const BY_FORMAT = {
  date: ["0000-01-01", "1970-01-01", "2999-12-31", "9999-12-31"],
  "date-time": ["0000-01-01T00:00:00Z", "1969-12-31T23:59:59Z", "9999-12-31T23:59:59.999999999-23:59"],
  uuid: ["00000000-0000-0000-0000-000000000000", "FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF"],
};
const NUMBERS = [0, -1, 0.5, 2 ** 31 - 1, 2 ** 31, 2 ** 53 - 1, 1e308];
const OBJECTS = [{}, { "\0": "\ud800" }, JSON.parse('{"__proto__": {"toString": 1}, "constructor": null}')];

/** Mostly of the right type, because those get past the schema. `valid` is the sample's value there. */
function awkward(schema, valid) {
  if (schema.anyOf) return schema.anyOf.flatMap((option) => awkward(option, valid));
  if (schema.enum) return schema.enum;
  if (schema.type === "string") return BY_FORMAT[schema.format] ?? TEXTS;
  if (schema.type === "integer" || schema.type === "number") return NUMBERS;
  if (schema.type === "boolean") return [true, false];
  if (schema.type === "array") {
    const [first, ...rest] = Array.isArray(valid) ? valid : [];
    return [[], [first, first], ...awkward(schema.items ?? {}, first).map((item) => [item, ...rest])];
  }
  return [null, ...OBJECTS, ...changesTo(schema, valid ?? {}).map((change) => ({ ...valid, ...change }))];
}

// Addresses stay as the samples have them, so that nothing is ever pointed at another host.
const changesTo = ({ properties = {} }, valid) =>
  Object.entries(properties)
    .filter(([name]) => !/(^teamId|host|port|url|endpoint)$/i.test(name))
    .flatMap(([name, schema]) => awkward(schema, valid[name]).map((value) => ({ [name]: value })));

let greenroom, workspace, sql, tables;
const open = { requestsPerMinute: 1_000_000, billableRuns: true, maxConcurrentRuns: 20, monthlyStepCredits: 10_000 };

beforeAll(async () => {
  greenroom = await startGreenroom();
  workspace = greenroom.workspace();
  const { databaseUrl } = greenroom.database;
  if (!databaseUrl) return;
  sql = postgres(databaseUrl, { max: 1 });
  tables = await sql`select tablename from pg_tables where schemaname = 'public' and tablename in ${sql(DEFINITIONS)}`;
  expect(tables).toHaveLength(DEFINITIONS.length);
});
afterAll(() => Promise.all([greenroom.stop(), sql?.end()]));

/** Tables that only a call changes, never a run in the background. */
const DEFINITIONS = [
  "workflows",
  "revisions",
  "test_cases",
  "secrets",
  "models",
  "invitations",
  "memberships",
  "workspaces",
];

/** The embedded database takes no second connection, so there only the answers are checked. */
const stored = () =>
  sql?.unsafe(
    tables.map(({ tablename }) => `select count(*), sum(xmin::text::bigint) from ${tablename}`).join(" union all "),
  );

test.each(OPERATIONS.filter(({ permission }) => PERMISSIONS[permission].level !== null))(
  "$name answers, or refuses and changes nothing",
  async (operation) => {
    const { name } = operation;
    const { admin } = workspace;
    await admin.rest("resume_runs");
    await admin.rest("update_safeguards", open);
    let valid = await SAMPLE_CALLS[name](workspace);
    const all = changesTo(schemasOf(operation).input, valid);
    const count = Math.min(all.length, CALLS_EACH);
    const [changes] = fc.sample(fc.shuffledSubarray(all, { minLength: count, maxLength: count }), {
      seed: 10,
      numRuns: 1,
    });
    const broke = [];
    for (const change of changes) {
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
