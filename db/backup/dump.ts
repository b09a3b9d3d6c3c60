import { sql } from "drizzle-orm";
import type { Transaction } from "../client";
import { MAGIC, migrationsApplied, storedTables } from "./format";

const line = (...parts: unknown[]) => `${JSON.stringify(parts)}\n`;

/** The text of a backup. `tx` must be repeatable read, so that every table is from the same moment. */
export async function* dump(tx: Transaction) {
  yield line(MAGIC, await migrationsApplied(tx));
  let count = 0;
  for (const [table, columns] of await storedTables(tx)) {
    yield line("table", table);
    await tx.execute(
      sql.raw(`declare dumped cursor for select to_json(r)::text as row from (select ${columns} from ${table}) r`),
    );
    for (let size = 10; ;) {
      const rows = await tx.execute<{ row: string }>(sql.raw(`fetch ${size} from dumped`));
      if (rows.length === 0) break;
      count += rows.length;
      const text = rows.map(({ row }) => `${row}\n`).join("");
      yield text;
      // About a megabyte at a time, whether rows are results or traces.
      size = Math.min(size * 2, 2000, Math.ceil((rows.length * 1e6) / text.length));
    }
    await tx.execute(sql`close dumped`);
  }
  yield line("end", count);
}
