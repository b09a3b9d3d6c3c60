import { and, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { models } from "@/db/schema/models";
import { seal, unseal } from "@/lib/secrets/seal";

export type StoredModel = typeof models.$inferSelect;

/** With no name, the workspace's default. */
export const isModel = (workspaceId: string, name?: string) =>
  and(eq(models.workspaceId, workspaceId), name === undefined ? eq(models.isDefault, true) : eq(models.name, name));

export async function findModel(tx: Transaction, workspaceId: string, name?: string): Promise<StoredModel | undefined> {
  const [model] = await tx.select().from(models).where(isModel(workspaceId, name));
  return model;
}

type Home = Pick<StoredModel, "workspaceId" | "name" | "baseUrl">;

/** The address is bound into the seal, so a key opens only for the address that it was given for. */
const placeOf = ({ workspaceId, name, baseUrl }: Home) => ({ workspaceId, root: `model ${baseUrl}`, name });

export const sealKey = (model: Home, key: string) => seal(placeOf(model), key);

export const keyOf = (model: StoredModel) =>
  model.sealed === null ? "" : unseal({ ...placeOf(model), sealed: model.sealed });
