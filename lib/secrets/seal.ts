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

export function seal(place: Place, value: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, keyFor("secrets"), nonce).setAAD(label(place));
  const body = Buffer.concat([cipher.update(value), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
}

export function unseal(stored: Place & { sealed: string }): string {
  const bytes = Buffer.from(stored.sealed, "base64");
  const cipher = createDecipheriv(CIPHER, keyFor("secrets"), bytes.subarray(0, 12))
    .setAAD(label(stored))
    .setAuthTag(bytes.subarray(12, 28));
  try {
    return Buffer.concat([cipher.update(bytes.subarray(28)), cipher.final()]).toString();
  } catch {
    throw new StepFailure("INTERNAL_ERROR", `${stored.name} cannot be decrypted with this server's key.`, {
      hint: "Start the server with the GREENROOM_SECRET_KEY that it was saved under, or have an admin save it again.",
    });
  }
}
