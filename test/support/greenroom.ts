// Starts the built product, as a user would.
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inject } from "vitest";
import { openDatabase, systemDb } from "@/db/client";
import { packageRoot } from "@/lib/paths";
import { clientFor } from "./client";
import { newDatabase } from "./database";

/** CI also points this at a copy installed from the tarball. */
export const BIN = process.env.TEST_GREENROOM_BIN ?? join(packageRoot, "bin/greenroom.js");

const given = new Set();

/**
 * Below the range that the system gives to outgoing connections, and apart for each test process, so that nothing
 * takes it before its server listens, or while that restarts.
 */
export async function freePort() {
  const port = 11_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % 10) * 2000 + randomInt(2000);
  if (given.has(port)) return freePort();
  const holder = createServer().listen(port, "127.0.0.1");
  if (!(await once(holder, "listening").catch(() => false))) return freePort();
  given.add(port);
  await once(holder.close(), "close");
  return port;
}

/** A new database: a clone of the seeded one, unless `empty`. */
export function testDatabase({ empty = false } = {}) {
  const { scratch, template } = inject("fixtures");
  return newDatabase(scratch, empty ? undefined : template);
}

export const environmentFor = ({ dataDir, databaseUrl }, more = {}) => ({
  ...process.env,
  HOST: "127.0.0.1",
  GREENROOM_URL: "",
  GREENROOM_ALLOW_HOSTS: "",
  GREENROOM_DATA_DIR: dataDir,
  DATABASE_URL: databaseUrl ?? "",
  GREENROOM_SECRET_KEY: databaseUrl ? "a key for tests only, never for real data" : "",
  ...more,
});

/** Opens the database in this process. The embedded one allows that only while no server has it. */
export async function withDatabase(database, work) {
  const close = await openDatabase(database);
  try {
    return await work(systemDb());
  } finally {
    await close();
  }
}

/** A seeded workspace, with clients for its people. */
export function connectedTo(url, { teamId, people }) {
  const admin = clientFor(url, people.owner.token);
  const connect = async (level, options = {}) => {
    const { token, connectionId } = await admin.rest("create_connection", {
      name: `Sample ${level} client`,
      level,
      ...options,
    });
    return { ...clientFor(url, token), connectionId };
  };
  return { teamId, people, admin, connect, as: (role) => clientFor(url, people[role].token) };
}

/**
 * Options: `allowHosts` that steps may reach, more `env`, an `empty` database, the `database` of another server, the
 * `command` "worker", a `port`, and
 * `seed(db, teams)` to write rows before the server starts. `workspace()` hands out the seeded workspaces in order.
 */
export async function startGreenroom({
  allowHosts = [],
  env = {},
  empty = false,
  database,
  seed,
  command = "serve",
  port = 0,
} = {}) {
  const teams = [...inject("fixtures").teams];
  database ??= await testDatabase({ empty });
  if (seed) await withDatabase(database, (db) => seed(db, teams));
  port ||= await freePort();
  const url = `http://127.0.0.1:${port}`;
  const environment = environmentFor(database, {
    PORT: String(port),
    GREENROOM_ALLOW_HOSTS: allowHosts.join(),
    ...env,
  });
  let server;
  let output = "";

  async function start() {
    const from = output.length;
    server = spawn(process.execPath, [BIN, command], {
      env: environment,
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (output += text));
    while (!output.includes(command === "serve" ? "is serving at" : "worker is running", from)) {
      if (server.exitCode !== null) throw new Error(`greenroom ${command} ended:\n${output}`);
      await sleep(20);
    }
  }

  /** Signals the server and its database process alike, as Ctrl-C or a power cut would. Resolves to the exit code. */
  async function stop(signal = "SIGKILL") {
    if (server.exitCode !== null || server.signalCode !== null) return server.exitCode;
    process.kill(-server.pid, signal);
    return (await once(server, "exit"))[0];
  }

  const workspace = () => connectedTo(url, teams.shift());

  await start();
  return { url, database, environment, workspace, start, stop, output: () => output, pid: () => server.pid };
}
