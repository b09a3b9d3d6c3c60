import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { v7 as uuid } from "uuid";
import { openDatabase, systemDb } from "@/db/client";
import { connections } from "@/db/schema/connections";
import { memberships, passwords, users } from "@/db/schema/tenants";
import { createUser } from "@/lib/access/accounts/users";
import { createWorkspace } from "@/lib/access/accounts/workspaces";
import { issueToken } from "@/lib/access/tokens";
import { LIMITS } from "@/lib/limits";
import { newDatabase, onServer, serverUrl } from "./database";

const WORKSPACES = 40;
const PASSWORD = "a password for tests only";

/** Workspaces that each have a person in every role, and an Admin-level token for each of those people. */
function seed() {
  return systemDb().transaction(async (tx) => {
    await createUser(tx, { email: "first@example.com", name: "Sample first user", password: PASSWORD });
    // Hashing is slow by design, so everyone shares that one hash.
    const [{ hash }] = await tx.select().from(passwords);
    const teams = [];
    for (let index = 1; index <= WORKSPACES; index++) {
      const people = {};
      let teamId;
      for (const role of ["owner", "admin", "member", "viewer"]) {
        const [user] = await tx
          .insert(users)
          .values({ email: `${role}${index}@example.com`, name: `Sample ${role}`, emailConfirmed: true })
          .returning();
        await tx.insert(passwords).values({ userId: user.id, hash });
        const origin = { door: "command", address: null, client: null };
        if (teamId) await tx.insert(memberships).values({ workspaceId: teamId, userId: user.id, role });
        else teamId = (await createWorkspace(tx, user, { name: `Sample workspace ${index}` }, origin)).workspace.id;
        const connection = {
          name: `Sample ${role} token`,
          level: "admin",
          allowSecrets: false,
          dataStoreData: "write",
          responseBytes: LIMITS.defaultResponseBytes,
        };
        const [connectionId, grantId] = [uuid(), uuid()];
        await tx
          .insert(connections)
          .values({ ...connection, id: connectionId, grantId, workspaceId: teamId, userId: user.id });
        const issued = { connectionId, token: await issueToken(tx, grantId) };
        people[role] = { userId: user.id, email: user.email, password: PASSWORD, ...issued };
      }
      teams.push({ teamId, people });
    }
    return teams;
  });
}

export default async function setup(project) {
  const scratch = {
    root: mkdtempSync(join(tmpdir(), "greenroom-test-")),
    prefix: `greenroom_test_${randomUUID().slice(0, 8)}`,
  };
  const template = await newDatabase(scratch);
  const close = await openDatabase(template);
  const teams = await seed().finally(close);
  project.provide("fixtures", { scratch, template, teams });

  return async () => {
    rmSync(scratch.root, { recursive: true, force: true, maxRetries: 10 });
    if (!serverUrl) return;
    for (const { datname } of await onServer(
      `select datname from pg_database where starts_with(datname, '${scratch.prefix}')`,
    )) {
      await onServer(`drop database ${datname} with (force)`);
    }
  };
}
