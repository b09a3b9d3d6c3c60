import { eq } from "drizzle-orm";
import { z } from "zod";
import { connections } from "@/db/schema/connections";
import { lastRefusalOf, refusalSchema } from "@/lib/activity/last-refusal";
import { defineQuery } from "../define";

export const getLastRefusal = defineQuery({
  name: "get_last_refusal",
  toolset: "admin",
  title: "Read your last refusal",
  description: "Returns the newest refusal that any of your own connections met, with what to do about it.",
  permission: "disconnect",
  input: {},
  output: z.object({ lastRefusal: refusalSchema.nullable() }),
  handle: async ({ tx, caller: { workspace, user } }) => ({
    lastRefusal: await lastRefusalOf(tx, workspace.id, eq(connections.userId, user.id)),
  }),
});
