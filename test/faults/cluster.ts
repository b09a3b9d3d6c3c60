// A PostgreSQL server of the test's own, which it is free to crash.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "../support/greenroom";

const DEBIAN = "/usr/lib/postgresql";
const folders = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
const bin = [...process.env.PATH.split(delimiter), ...folders].find((folder) => existsSync(join(folder, "initdb")));

/** For `skipIf`. Under CI a missing PostgreSQL fails instead. */
export const noPostgres = !bin && process.env.CI !== "true";
if (noPostgres) console.warn("Skipping the fault trial: put PostgreSQL's initdb on PATH.");

// PostgreSQL refuses to run as root.
const AS_USER = process.getuid() === 0 ? ["runuser", "-u", "postgres", "--"] : [];

async function run(...command) {
  const [program, ...args] = [...AS_USER, ...command];
  return (await promisify(execFile)(program, args, { cwd: "/" })).stdout.trim();
}

export async function startCluster() {
  const [dir, port] = [await run("mktemp", "-d", join(tmpdir(), "greenroom-faults.XXXXXX")), await freePort()];
  await run(join(bin, "initdb"), "-D", dir, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync");
  const control = (...args) => run(join(bin, "pg_ctl"), "-D", dir, "-l", join(dir, "log"), "-w", ...args);
  const start = () => control("-o", `-h 127.0.0.1 -p ${port} -k ''`, "start");
  /** `immediate` is a crash: the next start recovers from the log. */
  const stop = (mode = "immediate") => control("-m", mode, "stop");
  await start();
  return {
    database: { dataDir: dir, databaseUrl: `postgres://postgres@127.0.0.1:${port}/postgres` },
    start,
    stop,
    remove: () => stop().finally(() => rmSync(dir, { recursive: true, force: true })),
  };
}
