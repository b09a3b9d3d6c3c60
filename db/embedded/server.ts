// The child process that holds the embedded database. It lives exactly as long as its parent.
import { once } from "node:events";
import { mkdirSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { tryLock } from "fs-native-extensions";
import { messageOf } from "@/lib/errors";
import { openDurable } from "./durable";
import type { EmbeddedReport } from "./start";

const report = (message: EmbeddedReport) => new Promise((sent) => process.send?.(message, sent));

async function lock(dataDir: string) {
  const descriptor = openSync(join(dataDir, "lock"), "a+", 0o600);
  // The last holder may still be closing the database after its parent was killed.
  for (let tries = 0; tries < 30; tries++) {
    if (tryLock(descriptor)) return;
    await sleep(50);
  }
  throw new Error(
    "another Greenroom process is using it. Stop that one first, or set GREENROOM_DATA_DIR to another folder.",
  );
}

async function serve(dataDir: string) {
  const parentGone = once(process, "disconnect");
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  await lock(dataDir);
  const db = await openDurable(join(dataDir, "database"));
  // The socket takes any password, so it sits in a folder that only this user can enter.
  const socketDir = mkdtempSync(join(tmpdir(), "greenroom-socket-"));
  const socketPath = join(socketDir, "db");
  const server = new PGLiteSocketServer({ db, path: socketPath, maxConnections: 1 });
  await server.start();
  await report({ socketPath });
  await parentGone;
  await server.stop();
  await db.close();
  rmSync(socketDir, { recursive: true });
}

// Ctrl-C reaches the whole process group, and the parent needs the database while it drains.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);

const [dataDir = ""] = process.argv.slice(2);
try {
  await serve(dataDir);
} catch (error) {
  await report({ problem: `The data folder ${dataDir} could not be opened: ${messageOf(error)}` });
  await sleep(100);
}
process.exit();
