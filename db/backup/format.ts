// A backup is gzipped lines of JSON: a header, then each table's name followed by its rows, then the number of rows.
// Rows are objects and the other lines are lists. pg_dump cannot serve: a machine with the embedded database has none,
// and its dumps do not load into an older PostgreSQL.
import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "../client";

export const MAGIC = "greenroom-backup";

/** How many migrations the database had had. */
export const headerLine = z.tuple([z.literal(MAGIC), z.int().positive()]);
export const markerLine = z.union([z.tuple([z.literal("table"), z.string()]), z.tuple([z.literal("end"), z.int()])]);

/** Every table that holds lasting data, by its name as SQL spells it, with the columns that are stored. */
export async function storedTables(tx: Transaction) {
  const tables = await tx.execute<{ name: string; columns: string }>(sql`
    select oid::regclass::text as name, (
      select string_agg(quote_ident(attname), ', ' order by attnum) from pg_attribute
      where attrelid = pg_class.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns
    from pg_class
    where oid = 'pgboss.job'::regclass or (
      relnamespace = 'public'::regnamespace and relkind in ('r', 'p') and not relispartition and relpersistence = 'p')
    order by 1`);
  return new Map(tables.map(({ name, columns }) => [name, columns]));
}

export async function migrationsApplied(tx: Transaction) {
  const [row] = await tx.execute<{ count: number }>(sql`select count(*)::int from drizzle.__drizzle_migrations`);
  return row?.count ?? 0;
}
