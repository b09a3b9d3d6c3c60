import { randomUUID, timingSafeEqual } from "node:crypto";
import { hash, verify } from "@node-rs/argon2";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { systemDb, type Transaction } from "@/db/client";
import { memberships, passwords, users, workspaces } from "@/db/schema/tenants";
import { takeTurn } from "@/db/workspace";
import { record } from "@/lib/activity/record";
import { linkTo } from "@/lib/config";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { parseInput } from "@/lib/parse-input";
import { keyFor } from "@/lib/secret-key";
import type { Caller, Origin, Seat } from "./seat";
import { hashToken } from "./tokens";

export interface Session {
  userId: string;
  sessionVersion: number;
}

export async function findUser(tx: Pick<Transaction, "select">, email: string) {
  const [user] = await tx.select().from(users).where(eq(users.email, email));
  return user;
}

export async function createUser(
  tx: Transaction,
  { password, ...person }: { email: string; name: string; password: string },
) {
  const user = { id: randomUUID(), ...person };
  await tx.insert(users).values(user);
  await tx.insert(passwords).values({ userId: user.id, hash: await hash(password.normalize()) });
  return user;
}

export async function createWorkspace(
  tx: Transaction,
  user: Seat["user"],
  values: { name: string; timeZone?: string },
  origin: Origin,
) {
  const [workspace] = await tx.insert(workspaces).values(values).returning();
  if (!workspace) throw new Error("The workspace was not stored.");
  await tx.insert(memberships).values({ workspaceId: workspace.id, userId: user.id, role: "owner" });
  const owner: Caller = { user, workspace, role: "owner", connection: null, ...origin };
  const target = { type: "workspace", id: workspace.id, name: workspace.name };
  await record(tx, owner, {
    action: "workspaces.created",
    tool: null,
    summary: `created the workspace “${workspace.name}”`,
    target,
  });
  return owner;
}

let decoy: Promise<string> | undefined;

export async function checkPassword(email: string, password: string): Promise<Session | null> {
  const address = fields.email.safeParse(email);
  if (!address.success) return null;
  const [user] = await systemDb()
    .select({ userId: users.id, sessionVersion: users.sessionVersion, hash: passwords.hash })
    .from(users)
    .innerJoin(passwords, eq(passwords.userId, users.id))
    .where(eq(users.email, address.data));
  // An unknown address takes as long as a known one, so the time does not tell who has an account.
  const matches = await verify(user?.hash ?? (await (decoy ??= hash(randomUUID()))), password.normalize());
  return user && matches ? { userId: user.userId, sessionVersion: user.sessionVersion } : null;
}

const hasUsers = async (tx: Pick<Transaction, "select">) =>
  (await tx.select({ id: users.id }).from(users).limit(1)).length > 0;

/** Derived rather than stored, so that every server prints the same link. It works only while there is no user. */
const setupToken = () => keyFor("setup").toString("base64url");

export const setupLink = async () => ((await hasUsers(systemDb())) ? null : linkTo(`/setup?token=${setupToken()}`));

const isSetupToken = (token: string) =>
  timingSafeEqual(Buffer.from(hashToken(token)), Buffer.from(hashToken(setupToken())));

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
    const owner = await createWorkspace(tx, await createUser(tx, person), { name: workspace, timeZone }, origin);
    return { teamId: owner.workspace.id };
  });
}
