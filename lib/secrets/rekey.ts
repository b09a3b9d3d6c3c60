// Every sealed value, in whichever table: its column is always named `sealed`.
import { sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { reseal } from "./seal";

async function sealedValues(tx: Transaction) {
  const tables = await tx.execute<{ name: string }>(sql`
    select table_name as name from information_schema.columns where table_schema = 'public' and column_name = 'sealed'`);
  const values = [];
  for (const { name } of tables) {
    const table = sql.identifier(name);
    const rows = await tx.execute<{ row: string; sealed: string }>(
      sql`select ctid::text as row, sealed from ${table} where sealed is not null`,
    );
    for (const row of rows) values.push({ table, ...row });
  }
  return values;
}

export async function countSealed(tx: Transaction, key: Buffer) {
  const values = await sealedValues(tx);
  const opened = values.filter(({ sealed }) => reseal(sealed, key, key)).length;
  return { opened, closed: values.length - opened };
}

/** Moves what `from` opens to `to`, and counts what that opens afterwards. */
export async function rekey(tx: Transaction, from: Buffer, to: Buffer) {
  for (const { table, row, sealed } of await sealedValues(tx)) {
    const moved = reseal(sealed, from, to);
    if (moved) await tx.execute(sql`update ${table} set sealed = ${moved} where ctid = ${row}::tid`);
  }
  return countSealed(tx, to);
}
