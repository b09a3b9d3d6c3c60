import { z } from "zod";
import { systemDb } from "@/db/client";
import { users } from "@/db/schema/tenants";
import { takeTurn } from "@/db/workspace";
import { linkTo } from "@/lib/config";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { parseInput } from "@/lib/parse-input";
import { keyFor } from "@/lib/secret-key";
import type { Origin } from "../seat";
import { isSameSecret } from "../tokens";
import { createUser, type Reader } from "./users";
import { createWorkspace } from "./workspaces";

const hasUsers = async (tx: Reader) => (await tx.select({ id: users.id }).from(users).limit(1)).length > 0;

/** Derived rather than stored, so that every server prints the same link. It works only while there is no user. */
const setupToken = () => keyFor("setup").toString("base64url");

export const setupLink = async () => ((await hasUsers(systemDb())) ? null : linkTo(`/setup?token=${setupToken()}`));

const isSetupToken = (token: string) => isSameSecret(token, setupToken());

export async function setupState(token: string): Promise<"open" | "wrong-link" | "done"> {
  if (await hasUsers(systemDb())) return "done";
  return isSetupToken(token) ? "open" : "wrong-link";
}

const firstOwner = z.object({
  token: z.string(),
  name: fields.name,
  email: fields.email,
  password: fields.password,
  workspace: fields.name,
  timeZone: fields.timeZone.catch("UTC"),
});

export function createFirstOwner(input: unknown, origin: Origin) {
  const { token, workspace, timeZone, ...person } = parseInput(firstOwner, input);
  return systemDb().transaction(async (tx) => {
    await takeTurn(tx, "first owner");
    if (!isSetupToken(token) || (await hasUsers(tx))) {
      throw new Refusal(
        "PERMISSION_DENIED",
        "This set-up link is not valid, or has been used.",
        "Sign in, or open the link that the server printed.",
      );
    }
    const owner = await createWorkspace(
      tx,
      await createUser(tx, { ...person, emailConfirmed: true }),
      { name: workspace, timeZone },
      origin,
    );
    return { teamId: owner.workspace.id };
  });
}
