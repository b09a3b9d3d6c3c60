import { hkdfSync, randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { config } from "./config";

let root: string | undefined;

export const keyPath = () => join(config().dataDir, "secret-key");

export const keySource = () => (config().secretKey ? "GREENROOM_SECRET_KEY" : `the key in ${keyPath()}`);

/** Only read once the database is open: its lock on the folder keeps two processes from making two keys. */
export function generatedKey(path: string) {
  if (!existsSync(path)) {
    writeFileSync(`${path}.new`, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
  }
  return readFileSync(path, "utf8").trim();
}

/** A key of its own for each use, so that one that leaks gives no other away. */
export const deriveKey = (from: string, purpose: string) =>
  Buffer.from(hkdfSync("sha256", from, "greenroom", purpose, 32));

export const keyFor = (purpose: string) => deriveKey((root ??= config().secretKey ?? generatedKey(keyPath())), purpose);
