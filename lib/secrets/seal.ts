import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { StepFailure } from "@/lib/engine/failure";
import { keyFor } from "@/lib/secret-key";

const CIPHER = "aes-256-gcm";

/** Where a value is kept. It is bound into the seal, so a value that is copied to another row does not open. */
export interface Place {
  workspaceId: string;
  root: string;
  name: string;
}

const label = ({ workspaceId, root, name }: Place) => Buffer.from(`${workspaceId} ${root} ${name}`);

function lock(key: Buffer, content: Buffer, boundTo = Buffer.alloc(0)) {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, nonce).setAAD(boundTo);
  const body = Buffer.concat([cipher.update(content), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
}

function unlock(key: Buffer, locked = "", boundTo = Buffer.alloc(0)) {
  const bytes = Buffer.from(locked, "base64");
  try {
    const cipher = createDecipheriv(CIPHER, key, bytes.subarray(0, 12), { authTagLength: 16 });
    cipher.setAAD(boundTo).setAuthTag(bytes.subarray(12, 28));
    return Buffer.concat([cipher.update(bytes.subarray(28)), cipher.final()]);
  } catch {
    return undefined;
  }
}

/** Each value has a key of its own, kept beside it under the server's. So a rotation need not open any value. */
export function seal(place: Place, value: string): string {
  const own = randomBytes(32);
  return `${lock(keyFor("secrets"), own)}.${lock(own, Buffer.from(value), label(place))}`;
}

export function unseal(stored: Place & { sealed: string }): string {
  const [lockedKey, body] = stored.sealed.split(".");
  const own = unlock(keyFor("secrets"), lockedKey);
  const value = own && unlock(own, body, label(stored));
  if (value) return value.toString();
  throw new StepFailure("INTERNAL_ERROR", `${stored.name} cannot be decrypted with this server's key.`, {
    hint: "Start the server with the GREENROOM_SECRET_KEY that it was saved under, or have an admin save it again.",
  });
}

/** Undefined where `from` does not open it. */
export function reseal(sealed: string, from: Buffer, to: Buffer) {
  const [lockedKey, body] = sealed.split(".");
  const own = unlock(from, lockedKey);
  return own && `${lock(to, own)}.${body}`;
}
