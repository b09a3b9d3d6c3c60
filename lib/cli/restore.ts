import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { sql } from "drizzle-orm";
import { headerLine, MAGIC, migrationsApplied } from "@/db/backup/format";
import { load } from "@/db/backup/load";
import { systemDb, type Transaction } from "@/db/client";
import { users } from "@/db/schema/tenants";
import { config, SetupError } from "@/lib/config";
import { messageOf } from "@/lib/errors";
// A waiting job needs its queue to exist.
import "@/lib/jobs/all";
import { keyFor } from "@/lib/secret-key";
import { isWrongKey } from "@/lib/secrets/rekey";
import { requireAlone } from "./alone";
import { withDatabase } from "./with-database";

async function requireRoom(tx: Transaction, migrations: number) {
  await requireAlone(tx);
  const applied = await migrationsApplied(tx);
  if (applied < migrations) throw new SetupError("The backup is from a newer Greenroom. Upgrade this one first.");
  if (applied > migrations || (await tx.$count(users)) > 0)
    throw new SetupError("The database is in use already. Restore into a new database or data folder.");
}

/** All or nothing. The database is built as it stood for the backup, and migrated once the rows are in. */
async function restoreFrom(lines: NodeJS.AsyncIterator<string>, file: string) {
  const first = String((await lines.next()).value);
  if (!first.startsWith(`["${MAGIC}",`)) throw new SetupError(`${file} is not a Greenroom backup.`);
  const [, migrations] = headerLine.parse(JSON.parse(first));
  async function loadRows() {
    const rows = await systemDb().transaction(async (tx) => {
      await requireRoom(tx, migrations);
      const loaded = await load(tx, lines);
      if (!config().keyIsLost && (await isWrongKey(tx, keyFor("secrets"))))
        throw new SetupError(
          "The backup's secrets do not open with this key. Set GREENROOM_SECRET_KEY to the one that it was made under.",
        );
      return loaded;
    });
    await systemDb().execute(sql`analyze`);
    console.log(`Restored ${rows.toLocaleString("en")} rows. Start Greenroom as usual.`);
  }
  await withDatabase(loadRows, { migrations });
}

export async function restore(file: string) {
  const input = pipeline(createReadStream(file), createGunzip(), () => undefined);
  const reader = createInterface({ input });
  try {
    await restoreFrom(reader[Symbol.asyncIterator](), file);
  } catch (error) {
    if (error instanceof SetupError) throw error;
    reader.close();
    // The checksum is at the file's end, so a damaged row fails first, in some other way.
    await finished(input.resume()).catch((damage: unknown) => {
      throw new SetupError(`${file} is not a whole Greenroom backup: ${messageOf(damage)}.`);
    });
    throw error;
  }
}
