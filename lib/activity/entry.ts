import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import type { JsonObject } from "@/lib/json";

export const DOORS = ["mcp", "rest", "dashboard", "command", "trigger"] as const;
export type Door = (typeof DOORS)[number];

export const actorSchema = z.object({
  userId: z.string(),
  name: z.string(),
  email: z.string(),
  connectionId: z.string().nullable(),
  connectionName: z.string().nullable(),
  client: z.string().nullable().describe("What the calling program calls itself."),
});
export type Actor = z.infer<typeof actorSchema>;

export const actorOf = ({ user, connection, client }: Caller): Actor => ({
  userId: user.id,
  name: user.name,
  email: user.email,
  connectionId: connection?.id ?? null,
  connectionName: connection?.name ?? null,
  client,
});

export const targetSchema = z.object({ type: z.string(), id: z.string(), name: z.string() });
export type Target = z.infer<typeof targetSchema>;

/** Why something was refused: a call's error, or the failure of a step that a safeguard stopped. */
export interface Reason {
  code: string;
  message: string;
  hint: string;
}

/** `noun.verb`. */
export type Action = `${string}.${string}`;

/** What happened. It must hold no secret. */
export interface Happening {
  /** Follows the actor's name to make a sentence: "created the workflow “Triage”". */
  summary: string;
  target?: Target;
  before?: JsonObject;
  after?: JsonObject;
}

export interface Entry extends Happening {
  action: Action;
  tool: string | null;
}

/** The fields that differ, as an entry's before and after. Undefined where nothing does. */
export function changesBetween(
  old: JsonObject,
  next: JsonObject,
): { before: JsonObject; after: JsonObject } | undefined {
  const changed = Object.keys(next).filter((key) => JSON.stringify(old[key]) !== JSON.stringify(next[key]));
  const pick = (from: JsonObject) => Object.fromEntries(changed.map((key) => [key, from[key] ?? null]));
  return changed.length > 0 ? { before: pick(old), after: pick(next) } : undefined;
}
