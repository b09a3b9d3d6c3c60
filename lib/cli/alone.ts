import { sql } from "drizzle-orm";
import { CONNECTION_NAME, type Transaction } from "@/db/client";
import { SetupError } from "@/lib/config";

/** For a command that would pull the ground from under a running server. The embedded database has its own lock. */
export async function requireAlone(tx: Transaction) {
  const others = await tx.execute(sql`
    select from pg_stat_activity
    where datname = current_database() and application_name like 'greenroom %' and application_name <> ${CONNECTION_NAME}`);
  if (others.length > 0)
    throw new SetupError("Another Greenroom process is using the database. Stop every server and worker first.");
}
