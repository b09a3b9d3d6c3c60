import { copyFileSync, renameSync } from "node:fs";
import { z } from "zod";
import { systemDb } from "@/db/client";
import { config, secretKeySchema, SetupError } from "@/lib/config";
import { parseInput } from "@/lib/parse-input";
import { deriveKey, generatedKey, keyFor, keyPath } from "@/lib/secret-key";
import { rekey } from "@/lib/secrets/rekey";
import { requireAlone } from "./alone";
import { withDatabaseAsItIs } from "./with-database";

const variables = z.object({ GREENROOM_NEW_SECRET_KEY: secretKeySchema });

export async function rotateKey() {
  const { secretKey } = config();
  const given =
    (secretKey || process.env.GREENROOM_NEW_SECRET_KEY) && parseInput(variables, process.env).GREENROOM_NEW_SECRET_KEY;
  await withDatabaseAsItIs(async () => {
    // A generated key is on disk before anything is sealed under it, so running this again ends a rotation cut short.
    const nextPath = `${keyPath()}.next`;
    const next = deriveKey(given || generatedKey(nextPath), "secrets");
    if (next.equals(keyFor("secrets")))
      throw new SetupError("GREENROOM_NEW_SECRET_KEY is the current key, so nothing was changed.");
    const { opened, closed } = await systemDb().transaction(async (tx) => {
      await requireAlone(tx);
      return rekey(tx, keyFor("secrets"), next);
    });
    if (closed > 0 && opened === 0)
      throw new SetupError("No stored secret opens with the current key, so nothing was changed.");
    // Without the old key, no earlier backup that holds a secret could be restored.
    const oldPath = `${keyPath()}.until-${new Date().toISOString().replaceAll(":", "")}`;
    if (!given) {
      copyFileSync(keyPath(), oldPath);
      renameSync(nextPath, keyPath());
    }
    console.log(`Stored secrets now under the new key: ${opened}. Everyone must sign in again; tokens keep working.`);
    if (closed > 0) console.log(`Unreadable already, and to be saved again by an admin: ${closed}.`);
    if (given) console.log("Set GREENROOM_SECRET_KEY to the new key on every server and worker, then start them.");
    else console.log(`The old key is kept as ${oldPath}, for earlier backups. Delete it with the last of them.`);
  });
}
