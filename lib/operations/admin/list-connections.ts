import { and, desc, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { connections } from "@/db/schema/connections";
import { memberships, users } from "@/db/schema/tenants";
import { CONNECTION_KINDS, LEVELS } from "@/lib/access/levels";
import { effectiveLevel } from "@/lib/access/permissions";
import { isOpen, ownerIsMember } from "@/lib/access/seat";
import * as fields from "@/lib/fields";
import { defineQuery } from "../define";
import { holding, olderThan, pageInput, pageOf, pageOutput } from "../paging";
import { connectionSettings, governedBy, settingsOf } from "./connections";

export const listConnections = defineQuery({
  name: "list_connections",
  toolset: "admin",
  title: "List connections",
  description: "Lists connections, newest first: everyone's for an admin, and otherwise your own. No token is shown.",
  permission: "disconnect",
  input: {
    mine: z.boolean().default(false).describe("Only your own."),
    includeRevoked: z.boolean().default(false),
    search: fields.search,
    ...pageInput,
  },
  output: pageOutput(
    z.object({
      connectionId: z.string(),
      kind: z.enum(CONNECTION_KINDS),
      clientName: z.string().nullable().describe("The OAuth client's name."),
      keyId: z.string().nullable().describe("An API key's, for signed requests."),
      ...connectionSettings.shape,
      effectiveLevel: z.enum(LEVELS).describe("Its level, cut down to its owner's current role."),
      status: z.enum(["active", "expired", "revoked"]),
      owner: z
        .object({ userId: z.string(), name: z.string(), email: z.string() })
        .nullable()
        .describe("Null once they have left the workspace."),
      createdAt: z.string(),
      lastUsedAt: z.string().nullable().describe("To the minute."),
    }),
  ),
  async handle({ tx, caller }, { mine, includeRevoked, search, cursor, limit }) {
    const rows = await tx
      .select({
        connection: connections,
        role: memberships.role,
        owner: { userId: users.id, name: users.name, email: users.email },
      })
      .from(connections)
      .leftJoin(users, eq(users.id, connections.userId))
      .leftJoin(memberships, ownerIsMember)
      .where(
        and(
          governedBy(caller),
          mine ? eq(connections.userId, caller.user.id) : undefined,
          includeRevoked ? undefined : isNull(connections.revokedAt),
          holding(connections.name, search),
          olderThan(connections.id, cursor),
        ),
      )
      .orderBy(desc(connections.id))
      .limit(limit + 1);
    const items = rows.map(({ connection, role, owner }) => ({
      connectionId: connection.id,
      kind: connection.kind,
      clientName: connection.clientName,
      keyId: connection.kind === "api_key" ? connection.grantId : null,
      ...settingsOf(connection),
      effectiveLevel: role ? effectiveLevel(connection.level, role) : connection.level,
      status: isOpen(connection)
        ? ("active" as const)
        : connection.revokedAt
          ? ("revoked" as const)
          : ("expired" as const),
      owner,
      createdAt: connection.createdAt.toISOString(),
      lastUsedAt: connection.lastUsedAt?.toISOString() ?? null,
    }));
    return pageOf(caller, items, limit, (item) => item.connectionId);
  },
});
