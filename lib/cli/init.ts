import prompt from "@inquirer/password";
import { z } from "zod";
import { openDatabase, systemDb } from "@/db/client";
import { createUser, findUser } from "@/lib/access/accounts/users";
import { createWorkspace } from "@/lib/access/accounts/workspaces";
import { config, linkTo, SetupError } from "@/lib/config";
import * as fields from "@/lib/fields";
import { invoke } from "@/lib/operations/invoke";
import { parseInput } from "@/lib/parse-input";

const initOptions = z.object({
  email: fields.email,
  workspace: fields.name,
  name: fields.name.optional(),
  json: z.boolean().optional(),
});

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

export async function init(options: unknown) {
  const { email, workspace, name = email.slice(0, email.indexOf("@")), json } = parseInput(initOptions, options);
  const close = await openDatabase(config());
  try {
    // A user who exists keeps their password.
    const known = await findUser(systemDb(), email);
    if (known && !known.emailConfirmed) {
      throw new SetupError(
        `The account of ${email} was made from an invitation link, so it may be someone else's. Give its owner a link from greenroom reset-password first.`,
      );
    }
    const password = known ? "" : await newPassword();
    const owner = await systemDb().transaction(async (tx) => {
      const user = known ?? (await createUser(tx, { email, name, password, emailConfirmed: true }));
      return createWorkspace(tx, user, { name: workspace }, { door: "command", address: null, client: null });
    });
    const { token } = await invoke([owner], "create_connection", { name: "Admin token", level: "admin" });
    const made = { teamId: owner.workspace.id, adminToken: String(token) };
    console.log(
      json
        ? JSON.stringify(made)
        : `Created “${workspace}” for ${email}.\n\n  teamId       ${made.teamId}\n  Admin token  ${made.adminToken} (shown only now)\n\nRun greenroom serve, and sign in at ${linkTo("/")}`,
    );
  } finally {
    await close();
  }
}
