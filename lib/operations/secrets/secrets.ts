// What the secret operations share.
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { secrets } from "@/db/schema/secrets";
import type { Seat } from "@/lib/access/seat";

export const secretSummary = z.object({
  name: z.string(),
  hosts: z.array(z.string()),
  createdAt: z.string(),
  updatedAt: z.string(),
});

export const summaryOf = ({ name, hosts, createdAt, updatedAt }: typeof secrets.$inferSelect) => ({
  name,
  hosts,
  createdAt: createdAt.toISOString(),
  updatedAt: updatedAt.toISOString(),
});

export const secretsOf = ({ workspace }: Seat) =>
  and(eq(secrets.workspaceId, workspace.id), eq(secrets.root, "secret"));

export const isSecret = (seat: Seat, name: string) => and(secretsOf(seat), eq(secrets.name, name));

export const secretTarget = (name: string) => ({ type: "secret", id: name, name });
