// Every sealed value, in whichever table: its column's name always ends in `sealed`.
import { sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { reseal } from "./seal";

/** A column is read when its turn comes, because an update gives a row another `ctid`. */
async function* sealedValues(tx: Transaction) {
  const columns = await tx.execute<{ table_name: string; column_name: string }>(sql`
    select table_name, column_name from information_schema.columns
    where table_schema = 'public' and column_name like '%sealed'`);
  for (const names of columns) {
    const [table, column] = [sql.identifier(names.table_name), sql.identifier(names.column_name)];
    const rows = await tx.execute<{ row: string; sealed: string }>(
      sql`select ctid::text as row, ${column} as sealed from ${table} where ${column} is not null`,
    );
    for (const row of rows) yield { table, column, ...row };
  }
}

/** There are sealed values, and the key opens none of them. */
export async function isWrongKey(tx: Transaction, key: Buffer) {
  let closed = false;
  for await (const { sealed } of sealedValues(tx)) {
    if (reseal(sealed, key, key)) return false;
    closed = true;
  }
  return closed;
}

async function countSealed(tx: Transaction, key: Buffer) {
  const counts = { opened: 0, closed: 0 };
  for await (const { sealed } of sealedValues(tx)) counts[reseal(sealed, key, key) ? "opened" : "closed"]++;
  return counts;
}

/** Moves what `from` opens to `to`, and counts what that opens afterwards. */
export async function rekey(tx: Transaction, from: Buffer, to: Buffer) {
  for await (const { table, column, row, sealed } of sealedValues(tx)) {
    const moved = reseal(sealed, from, to);
    if (moved) await tx.execute(sql`update ${table} set ${column} = ${moved} where ctid = ${row}::tid`);
  }
  return countSealed(tx, to);
}
