import { z } from "zod";
import { systemDb } from "@/db/client";
import { createResetLink } from "@/lib/access/accounts/password-reset";
import { findUser } from "@/lib/access/accounts/users";
import { SetupError } from "@/lib/config";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import { withDatabase } from "./with-database";

export async function printResetLink(options: unknown) {
  const { email } = parseInput(z.object({ email: fields.email }), options);
  await withDatabase(async () => {
    const user = await findUser(systemDb(), email);
    if (!user) throw new SetupError(`No one has the address ${email}.`);
    const link = await createResetLink(user.id);
    console.log(`Give this link to ${email} alone. It works once, within ${LIMITS.resetLinkMinutes} minutes:\n${link}`);
  });
}
