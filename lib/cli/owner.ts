import prompt from "@inquirer/password";
import { z } from "zod";
import { systemDb } from "@/db/client";
import { createUser, findUser } from "@/lib/access/accounts/users";
import { createWorkspace } from "@/lib/access/accounts/workspaces";
import { SetupError } from "@/lib/config";
import * as fields from "@/lib/fields";
import { parseInput } from "@/lib/parse-input";

async function newPassword() {
  const given = process.env.GREENROOM_PASSWORD;
  if (given)
    return parseInput(z.object({ GREENROOM_PASSWORD: fields.password }), { GREENROOM_PASSWORD: given })
      .GREENROOM_PASSWORD;
  if (!process.stdin.isTTY)
    throw new SetupError("Set GREENROOM_PASSWORD, or run this in a terminal to be asked for a password.");
  const ask = (message: string, validate: (text: string) => string | true) =>
    prompt({ message, validate, mask: true }, { output: process.stderr });
  const password = await ask("Password:", (text) => fields.password.safeParse(text).error?.issues[0]?.message ?? true);
  return ask("Once more:", (text) => text === password || "That is not the same password");
}

/** Creates a workspace for this person, and the person too where they are new. */
export async function ownNewWorkspace(
  workspace: { name: string; timeZone?: string },
  email: string,
  name = email.slice(0, email.indexOf("@")),
) {
  // A user who exists keeps their password.
  const known = await findUser(systemDb(), email);
  if (known && !known.emailConfirmed) {
    throw new SetupError(
      `The account of ${email} was made from an invitation link, so it may be someone else's. Give its owner a link from greenroom reset-password first.`,
    );
  }
  const password = known ? "" : await newPassword();
  return systemDb().transaction(async (tx) => {
    const user = known ?? (await createUser(tx, { email, name, password, emailConfirmed: true }));
    return createWorkspace(tx, user, workspace, { door: "command", address: null, client: null });
  });
}
