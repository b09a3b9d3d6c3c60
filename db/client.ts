import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { PgDialect, type PgSession } from "drizzle-orm/pg-core";
import { drizzle, type PostgresJsDatabase } from "drizzle-orm/postgres-js";
import postgres, { type Sql } from "postgres";
import { type Config, SetupError } from "@/lib/config";
import { messageOf } from "@/lib/errors";
import { packageRoot } from "@/lib/paths";
import { startEmbedded } from "./embedded/start";
import { installQueue } from "./queue";

export type Database = PostgresJsDatabase & { $client: Sql };
export type Transaction = Parameters<Parameters<Database["transaction"]>[0]>[0];

export const CASING = "snake_case";

/** How this process shows in pg_stat_activity. */
export const CONNECTION_NAME = `greenroom ${randomBytes(4).toString("hex")}`;

let current: Database | undefined;

/**
 * The database as its owner, above row-level security: only for sign-in, tokens and the worker's sweeps. Never await it
 * inside a transaction, because the embedded database has one connection and would wait for ever.
 */
export function systemDb(): Database {
  if (!current) throw new Error("The database is not open.");
  return current;
}

async function migrateOn(client: Sql, count?: number) {
  const [{ encoding } = {}] = await client`select current_setting('server_encoding') as encoding`;
  if (count === 0) return;
  if (encoding !== "UTF8") throw new SetupError(`its encoding is ${String(encoding)}, and Greenroom needs UTF8.`);
  // Servers that start together take turns.
  await client`select pg_advisory_lock(hashtext('greenroom.migrate'))`;
  const folder = { migrationsFolder: join(packageRoot, "db/migrations") };
  await new PgDialect().migrate(
    readMigrationFiles(folder).slice(0, count),
    drizzle(client)._.session as PgSession,
    folder,
  );
  await installQueue(client);
  await client`select pg_advisory_unlock_all()`;
}

const quiet = { onnotice: () => undefined };

async function connectToServer(url: string, migrations?: number) {
  const options = { ...quiet, connect_timeout: 5, connection: { application_name: CONNECTION_NAME } };
  const single = postgres(url, { ...options, max: 1 });
  try {
    await migrateOn(single, migrations);
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new SetupError(`The database at DATABASE_URL could not be prepared: ${messageOf(cause)}`);
  } finally {
    await single.end();
  }
  return { client: postgres(url, { ...options, max: 10, queue_timeout: 10 }), stop: () => Promise.resolve() };
}

async function connectToEmbedded(dataDir: string, migrations?: number) {
  const { socketPath, stop } = await startEmbedded(dataDir);
  // A second connection would share PGlite's one session, and read the first one's results.
  const client = postgres({
    ...quiet,
    path: socketPath,
    username: "postgres",
    database: "postgres",
    ssl: false,
    max: 1,
    max_lifetime: null,
  });
  await migrateOn(client, migrations);
  return { client, stop };
}

/** Connects and migrates, or with `migrations` only through the first so many. Resolves to the function that closes it again. */
export async function openDatabase(
  { databaseUrl, dataDir }: Pick<Config, "databaseUrl" | "dataDir">,
  { migrations }: { migrations?: number } = {},
) {
  const { client, stop } = await (databaseUrl
    ? connectToServer(databaseUrl, migrations)
    : connectToEmbedded(dataDir, migrations));
  current = drizzle(client, { casing: CASING });
  return async () => {
    current = undefined;
    await client.end({ timeout: 5 });
    await stop();
  };
}

/** PostgreSQL's code for a failed statement, whether or not Drizzle wrapped the error. */
export function sqlStateOf(error: unknown): string | undefined {
  if (error instanceof postgres.PostgresError) return error.code;
  return error instanceof Error ? sqlStateOf(error.cause) : undefined;
}
