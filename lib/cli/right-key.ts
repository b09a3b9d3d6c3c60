import { systemDb } from "@/db/client";
import { config, SetupError } from "@/lib/config";
import { keyFor, keySource } from "@/lib/secret-key";
import { isWrongKey } from "@/lib/secrets/rekey";

/** Under another key, a process would fail every run that needs a secret, and save secrets that the others cannot read. */
export async function requireRightKey() {
  if (!config().keyIsLost && (await systemDb().transaction((tx) => isWrongKey(tx, keyFor("secrets")))))
    throw new SetupError(
      `No stored secret opens with ${keySource()}. Use the key that they were saved under or last rotated to. If that is gone for good, set GREENROOM_KEY_IS_LOST=true and save them again.`,
    );
}
