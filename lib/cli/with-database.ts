import { existsSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { openDatabase, systemDb } from "@/db/client";
import { config, SetupError } from "@/lib/config";

/** For a command that does one thing and ends. */
export async function withDatabase(work: () => Promise<void>, options?: Parameters<typeof openDatabase>[1]) {
  const close = await openDatabase(config(), options);
  await work().finally(close);
}

/** Creates and migrates nothing, so that a wrong address is no success, and a backup can come before an upgrade. */
export async function withDatabaseAsItIs(work: () => Promise<void>) {
  const { databaseUrl, dataDir } = config();
  const missing = new SetupError(
    `There is no Greenroom database ${databaseUrl ? "at DATABASE_URL" : `in ${dataDir}`}. Set GREENROOM_DATA_DIR or DATABASE_URL as the server has it.`,
  );
  if (!databaseUrl && !existsSync(join(dataDir, "database"))) throw missing;
  async function checked() {
    const [found] = await systemDb().execute(sql`select to_regproc('enter_workspace') is not null as ok`);
    if (!found?.ok) throw missing;
    await work();
  }
  await withDatabase(checked, { migrations: 0 });
}
