import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { openDatabase, sqlStateOf, systemDb } from "@/db/client";
import { inWorkspace } from "@/db/workspace";
import { testDatabase } from "../support/greenroom";

const [ours, theirs] = inject("fixtures").teams;
const asUs = (query) => inWorkspace(ours.teamId, (tx) => tx.execute(query));
const stateOf = (promise) => promise.then(() => "done", sqlStateOf);

let close, tables;
beforeAll(async () => {
  close = await openDatabase(await testDatabase());
  tables = await systemDb().execute(sql`
    select relname as name, relrowsecurity as secured,
      exists (select from pg_attribute where attrelid = c.oid and attname = 'workspace_id') as "ofWorkspace",
      array(select qual from pg_policies where tablename = relname) as policies
    from pg_class c where relnamespace = 'public'::regnamespace and relkind in ('r', 'p')`);
});
afterAll(() => close());

test("every table has row-level security, and every workspace table the one policy", () => {
  expect(tables.filter(({ secured }) => !secured)).toEqual([]);
  const ofWorkspace = tables.filter((table) => table.ofWorkspace);
  expect(ofWorkspace.map(({ name }) => name)).toContain("runs");
  for (const { name, policies } of ofWorkspace)
    expect(policies, name).toEqual(["(workspace_id = current_workspace())"]);
});

test("a query that forgets its workspace sees only its own", async () => {
  for (const table of ["memberships", "connections", "activity"]) {
    expect([...(await asUs(sql.raw(`select distinct workspace_id from ${table}`)))]).toEqual([
      { workspace_id: ours.teamId },
    ]);
  }
  expect(await asUs(sql`select id from workspaces`)).toHaveLength(1);
  expect(await asUs(sql`select id from users`)).toHaveLength(4);
  for (const table of ["passwords", "tokens"]) expect(await asUs(sql.raw(`select from ${table}`))).toHaveLength(0);
});

test("it changes only its own, and cannot write into another", async () => {
  expect(await asUs(sql`update connections set name = 'Renamed' returning id`)).toHaveLength(4);
  const join = sql`insert into memberships (workspace_id, user_id, role) values (${theirs.teamId}, ${ours.people.owner.userId}, 'owner')`;
  expect(await stateOf(asUs(join))).toBe("42501");
});

test("the role and the workspace end with the transaction", async () => {
  await asUs(sql`select`);
  expect(
    (await systemDb().execute(sql`select current_workspace() as id, count(*)::int as seen from workspaces`))[0],
  ).toEqual({ id: null, seen: 40 });
});

test("every foreign key between workspace tables carries the workspace", async () => {
  const keys = await systemDb().execute(sql`
    select confrelid::regclass::text as target, pg_get_constraintdef(oid) as definition from pg_constraint where contype = 'f'`);
  const within = keys.filter(({ target }) => tables.some(({ name, ofWorkspace }) => name === target && ofWorkspace));
  expect(within).not.toEqual([]);
  for (const { definition } of within)
    expect(definition).toMatch(/^FOREIGN KEY \(workspace_id, .* REFERENCES \w+\(workspace_id, /);
});

test("the activity log is append-only, even for the database's owner", async () => {
  for (const statement of ["update activity set action = 'x.y'", "delete from activity", "truncate activity"]) {
    expect(await stateOf(asUs(sql.raw(statement)))).toBe("42501");
    expect(await stateOf(systemDb().execute(sql.raw(statement)))).toBe("42501");
  }
});
