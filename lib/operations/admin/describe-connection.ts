import { and, count, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { connections } from "@/db/schema/connections";
import { secrets } from "@/db/schema/secrets";
import { dataStores } from "@/db/schema/stores";
import { workflows } from "@/db/schema/workflows";
import { LEVELS } from "@/lib/access/levels";
import { effectiveLevel, may } from "@/lib/access/permissions";
import { requireUnpaused } from "@/lib/access/safeguards";
import { currentSeat, type Seat } from "@/lib/access/seat";
import { lastRefusalOf, refusalSchema } from "@/lib/activity/last-refusal";
import { mayUseSecrets } from "@/lib/effects/secrets";
import { storeRefusal } from "@/lib/effects/store-access";
import { messageOf, notFound } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { visibleTo } from "@/lib/workflows/find";
import { defineQuery, TOOLSETS } from "../define";
import { governedBy } from "./connections";

const NAMED = 50;

const verdict = z.object({ allowed: z.boolean(), why: z.string().nullable().describe("What a call would be told.") });

/** Asks the rules that a real call meets, so that this cannot say other than they do. */
function abilitiesOf(seat: Seat | undefined) {
  const ask = (rule: (seat: Seat) => unknown) => {
    if (!seat) return { allowed: false, why: "This connection has ended." };
    if (!may(seat, "test")) return { allowed: false, why: "This connection may not run tests." };
    try {
      const refusal = rule(seat);
      return { allowed: !refusal, why: refusal ? messageOf(refusal) : null };
    } catch (refusal) {
      return { allowed: false, why: messageOf(refusal) };
    }
  };
  return {
    preview: ask((held) => requireUnpaused(held, "preview")),
    execute: ask((held) => requireUnpaused(held, "execute")),
    testLive: ask((held) => !may(held, "operate") && "Only Full access may test what is Live."),
    useSecrets: ask((held) => !mayUseSecrets(held) && "Only where an admin approves them for one test."),
    readStores: ask((held) => storeRefusal(held, "read")),
    writeStores: ask((held) => storeRefusal(held, "write")),
  };
}

async function workflowsSeen(tx: Transaction, seat: Seat | undefined) {
  if (!seat) return { total: 0, items: [] };
  const seen = and(visibleTo(seat), isNull(workflows.deletedAt));
  const [all] = await tx.select({ total: count() }).from(workflows).where(seen);
  const items = await tx
    .select({ workflowId: workflows.id, name: workflows.name })
    .from(workflows)
    .where(seen)
    .orderBy(workflows.name)
    .limit(NAMED);
  return { total: all?.total ?? 0, items };
}

export const describeConnection = defineQuery({
  name: "describe_connection",
  toolset: "admin",
  title: "See what a connection can do",
  description:
    "Lists the tools and data that a connection reaches right now (connectionId from list_connections), and its last refusal.",
  permission: "disconnect",
  input: { connectionId: fields.connectionId },
  output: z.object({
    name: z.string(),
    level: z.enum(LEVELS).nullable().describe("Its level, cut down to its owner's role. Null once it has ended."),
    tools: z.array(
      z.object({
        name: z.string(),
        title: z.string(),
        toolset: z.enum(TOOLSETS),
        changes: z.boolean(),
        overMcp: z.boolean(),
      }),
    ),
    abilities: z.object({
      preview: verdict,
      execute: verdict,
      testLive: verdict,
      useSecrets: verdict,
      readStores: verdict,
      writeStores: verdict,
    }),
    workflows: z.object({
      total: z.number(),
      items: z.array(z.object({ workflowId: z.string(), name: z.string() })).describe(`The first ${NAMED}.`),
    }),
    secrets: z
      .array(z.object({ name: z.string(), hosts: z.array(z.string()) }))
      .describe("The secrets and integrations that its tests may use."),
    dataStores: z.array(z.string()).describe("The stores that its tests may read."),
    lastRefusal: refusalSchema.nullable(),
  }),
  async handle({ tx, caller, callableBy }, { connectionId }) {
    const [connection] = await tx
      .select()
      .from(connections)
      .where(and(governedBy(caller), eq(connections.id, connectionId)));
    if (!connection) throw notFound("connection", connectionId, "list_connections");
    const { workspaceId, userId, name } = connection;
    const seat = await currentSeat(tx, { workspaceId, userId, connectionId });
    const through = (door: "mcp" | "rest") => callableBy(seat ? [{ ...seat, door, address: null, client: null }] : []);
    const overMcp = new Set(through("mcp"));
    const abilities = abilitiesOf(seat);
    const stores = abilities.readStores.allowed
      ? await tx.select().from(dataStores).where(eq(dataStores.workspaceId, workspaceId)).orderBy(dataStores.name)
      : [];
    return {
      name,
      level: seat ? effectiveLevel(connection.level, seat.role) : null,
      tools: through("rest").map((tool) => ({
        name: tool.name,
        title: tool.title,
        toolset: tool.toolset,
        changes: tool.action !== null,
        overMcp: overMcp.has(tool),
      })),
      abilities,
      workflows: await workflowsSeen(tx, seat),
      secrets: abilities.useSecrets.allowed
        ? await tx
            .select({ name: secrets.name, hosts: secrets.hosts })
            .from(secrets)
            .where(eq(secrets.workspaceId, workspaceId))
            .orderBy(secrets.name)
        : [],
      dataStores: stores.map((store) => store.name),
      lastRefusal: await lastRefusalOf(tx, workspaceId, eq(connections.id, connectionId)),
    };
  },
});
