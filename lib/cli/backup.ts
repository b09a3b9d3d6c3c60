import { createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { dump } from "@/db/backup/dump";
import { systemDb } from "@/db/client";
import { config, SetupError } from "@/lib/config";
import { keyPath } from "@/lib/secret-key";
import { withDatabase } from "./with-database";

async function writeTo(file: string) {
  // A backup that was cut short never has the name of a whole one.
  const partial = `${file}.partial`;
  try {
    await systemDb().transaction(
      (tx) => pipeline(dump(tx), createGzip({ level: 3 }), createWriteStream(partial, { mode: 0o600, flush: true })),
      { isolationLevel: "repeatable read", accessMode: "read only" },
    );
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

export async function backup(file: string) {
  const { databaseUrl, dataDir, secretKey } = config();
  if (existsSync(file)) throw new SetupError(`${file} exists already. Give a new name.`);
  if (!databaseUrl && !existsSync(join(dataDir, "database")))
    throw new SetupError(
      `There is no database in ${dataDir}. Set GREENROOM_DATA_DIR or DATABASE_URL as the server has it.`,
    );
  await withDatabase(() => writeTo(file));
  const key = secretKey ? "GREENROOM_SECRET_KEY" : `the key in ${keyPath()}`;
  console.log(`Wrote ${file}. Restoring its secrets needs ${key}, which is not in it: keep that apart.`);
}
