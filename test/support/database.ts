// Each test file gets a database of its own, cloned from one that was migrated and seeded once.
import { randomUUID } from "node:crypto";
import { cpSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";

/** A PostgreSQL server to test on instead of the embedded database. Its user must be able to create databases. */
export const serverUrl = process.env.TEST_DATABASE_URL || undefined;

export async function onServer(statement) {
  const sql = postgres(serverUrl, { max: 1, onnotice: () => undefined });
  try {
    return await sql.unsafe(statement);
  } finally {
    await sql.end();
  }
}

/** Where a database is, in the form that `openDatabase` takes. With no template it is empty. */
export async function newDatabase({ root, prefix }, template?, { large = false } = {}) {
  const dataDir = mkdtempSync(join(root, "data-"));
  if (!serverUrl) {
    if (template) cpSync(template.dataDir, dataDir, { recursive: true });
    return { dataDir, databaseUrl: undefined };
  }
  const url = new URL(serverUrl);
  url.pathname = `/${prefix}_${randomUUID().slice(0, 8)}`;
  const from = template ? `template ${new URL(template.databaseUrl).pathname.slice(1)}` : "";
  await onServer(`create database ${url.pathname.slice(1)} ${from} ${large ? "strategy file_copy" : ""}`);
  return { dataDir, databaseUrl: url.href };
}

/** For `describe.skipIf`, on tests that need real concurrency. CI runs them in its pass on a server. */
export function noServer() {
  if (!serverUrl) console.warn("Skipping tests that need a PostgreSQL server: set TEST_DATABASE_URL to run them.");
  return !serverUrl;
}
