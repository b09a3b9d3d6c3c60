import { createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { dump } from "@/db/backup/dump";
import { systemDb } from "@/db/client";
import { SetupError } from "@/lib/config";
import { keySource } from "@/lib/secret-key";
import { withDatabaseAsItIs } from "./with-database";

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
  if (existsSync(file)) throw new SetupError(`${file} exists already. Give a new name.`);
  await withDatabaseAsItIs(() => writeTo(file));
  console.log(`Wrote ${file}. Restoring its secrets needs ${keySource()}, which is not in it: keep that apart.`);
}
