import { sql } from "drizzle-orm";
import { type AnyPgColumn, customType, foreignKey, pgPolicy, timestamp } from "drizzle-orm/pg-core";

/** Users' JSON is kept as text: `jsonb` reorders keys and rejects \u0000. */
export const jsonText = <Value>() =>
  customType<{ data: Value; driverData: string }>({
    dataType: () => "text",
    toDriver: (value) => JSON.stringify(value),
    fromDriver: (text) => JSON.parse(text) as Value,
  })();

/** 63 bits of a hash of the workspace and of what a row stands for, so that a writer looks nothing up. */
export const hashKey = customType<{ data: string }>({ dataType: () => "bigint" });

export const instant = () => timestamp({ withTimezone: true });

export const createdAt = () => instant().notNull().defaultNow();

/** Every workspace table lists this. It shows a transaction only the rows of the workspace that it entered. */
export const ownWorkspaceOnly = (column = "workspace_id") =>
  pgPolicy("own_workspace", { using: sql.raw(`${column} = current_workspace()`) });

type InWorkspace = { workspaceId: AnyPgColumn };

/** A foreign key that cannot cross workspaces. The row is deleted with its parent. */
export const belongsTo = (
  name: string,
  table: InWorkspace,
  parent: InWorkspace,
  ...keys: [own: AnyPgColumn, parents: AnyPgColumn][]
) =>
  foreignKey({
    name,
    columns: [table.workspaceId, ...keys.map(([own]) => own)],
    foreignColumns: [parent.workspaceId, ...keys.map(([, parents]) => parents)],
  }).onDelete("cascade");
