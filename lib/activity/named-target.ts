import { and, eq } from "drizzle-orm";
import { connections } from "@/db/schema/connections";
import { forms } from "@/db/schema/forms";
import { workflows } from "@/db/schema/workflows";
import { inWorkspace } from "@/db/workspace";
import * as fields from "@/lib/fields";
import { isJsonObject } from "@/lib/json";
import type { Target } from "./entry";

const TABLES = { workflow: workflows, connection: connections, form: forms };

/** What a refused call's arguments name. The caller may not see it, so it goes where only admins read: the target. */
export async function targetNamedBy(workspaceId: string, args: unknown): Promise<Target | undefined> {
  if (!isJsonObject(args)) return undefined;
  for (const [type, table] of Object.entries(TABLES)) {
    const id = fields.workflowId.safeParse(args[`${type}Id`]).data;
    if (!id) continue;
    const [found] = await inWorkspace(workspaceId, (tx) =>
      tx
        .select({ id: table.id, name: table.name })
        .from(table)
        .where(and(eq(table.workspaceId, workspaceId), eq(table.id, id))),
    );
    return found && { type, ...found };
  }
}
