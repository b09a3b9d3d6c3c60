import { sql } from "drizzle-orm";
import { SetupError } from "@/lib/config";
import type { Transaction } from "../client";
import { markerLine, storedTables } from "./format";

const BATCH_CHARS = 2e6;

/** Rows arrive in no useful order, and with their rollups. Resolves to the function that puts the rules back. */
async function suspendRules(tx: Transaction, tables: string[]) {
  const keys = await tx.execute<{ table: string; name: string; definition: string }>(sql`
    select conrelid::regclass::text as table, quote_ident(conname) as name, pg_get_constraintdef(oid) as definition
    from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace and conparentid = 0`);
  const run = async (statements: string[]) => {
    for (const statement of statements) await tx.execute(sql.raw(statement));
  };
  const own = tables.filter((table) => !table.startsWith("pgboss."));
  await run(keys.map(({ table, name }) => `alter table ${table} drop constraint ${name}`));
  await run(own.map((table) => `alter table ${table} disable trigger user`));
  return async () => {
    await run(keys.map(({ table, name, definition }) => `alter table ${table} add constraint ${name} ${definition}`));
    await run(own.map((table) => `alter table ${table} enable trigger user`));
  };
}

async function advanceSequences(tx: Transaction) {
  const counters = await tx.execute<{ table: string; column: string; sequence: string }>(sql`
    select * from (
      select quote_ident(table_name) as table, quote_ident(column_name) as column,
        pg_get_serial_sequence(quote_ident(table_name), column_name) as sequence
      from information_schema.columns where table_schema = 'public' offset 0
    ) counters where sequence is not null`);
  for (const { table, column, sequence } of counters)
    await tx.execute(sql`select setval(${sequence}, max(${sql.raw(column)})) from ${sql.raw(table)}`);
}

/** Loads the lines after a backup's header into empty tables. Resolves to the number of rows. */
export async function load(tx: Transaction, lines: AsyncIterable<string>) {
  const tables = await storedTables(tx);
  const restoreRules = await suspendRules(tx, [...tables.keys()]);
  let [table, batch, chars, count] = ["", [] as string[], 0, 0];

  async function flush() {
    if (batch.length === 0) return;
    const known = tables.get(table);
    if (!known) throw new SetupError(`The backup has a table that Greenroom does not know: ${table.slice(0, 80)}.`);
    const [name, columns] = [sql.raw(table), sql.raw(known)];
    await tx.execute(sql`
      insert into ${name} (${columns}) overriding system value
      select ${columns} from json_populate_recordset(null::${name}, ${`[${batch.join()}]`}::text::json)`);
    count += batch.length;
    [batch, chars] = [[], 0];
  }

  let expected: number | undefined;
  for await (const line of lines) {
    if (line.startsWith("{")) {
      batch.push(line);
      if ((chars += line.length) > BATCH_CHARS) await flush();
      continue;
    }
    await flush();
    const [marker, value] = markerLine.parse(JSON.parse(line));
    if (marker === "table") table = value;
    else expected = value;
  }
  if (count !== expected) throw new SetupError("The backup is cut off.");
  await restoreRules();
  await advanceSequences(tx);
  return count;
}
