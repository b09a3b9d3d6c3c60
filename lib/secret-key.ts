import { hkdfSync, randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { config } from "./config";

let root: string | undefined;

/** Only read once the database is open: its lock on the folder keeps two processes from making two keys. */
function generatedKey(dataDir: string) {
  const path = join(dataDir, "secret-key");
  if (!existsSync(path)) {
    writeFileSync(`${path}.new`, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
  }
  return readFileSync(path, "utf8").trim();
}

/** A key of its own for each use, so that one that leaks gives no other away. */
export function keyFor(purpose: string): Buffer {
  root ??= config().secretKey ?? generatedKey(config().dataDir);
  return Buffer.from(hkdfSync("sha256", root, "greenroom", purpose, 32));
}
