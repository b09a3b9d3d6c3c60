// What a PostgreSQL server's background processes do, which the embedded database lacks.
import { sql } from "drizzle-orm";
import { systemDb } from "@/db/client";

/** Without it, deleted rows keep their space. */
export const vacuum = () => systemDb().execute(sql`vacuum (analyze)`);

/** Without it, the write-ahead log grows for as long as the server runs, and a start after a crash replays all of it. */
export const checkpoint = () => systemDb().execute(sql`checkpoint`);
