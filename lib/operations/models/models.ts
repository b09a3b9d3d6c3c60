import type { Transaction } from "@/db/client";
import type { Caller } from "@/lib/access/seat";
import { notFound } from "@/lib/errors";
import { modelName } from "@/lib/models/providers";
import { findModel, type StoredModel } from "@/lib/models/stored";

export const knownModel = modelName.describe("From list_models.");

export const modelTarget = (name: string) => ({ type: "model", id: name, name });

/** All that may be shown to an admin, or logged. */
export const settingsOf = ({ provider, modelId, baseUrl, sealed, isDefault }: StoredModel) => ({
  provider,
  modelId,
  baseUrl,
  hasKey: sealed !== null,
  isDefault,
});

export async function requireModel(tx: Transaction, { workspace }: Caller, name: string) {
  const model = await findModel(tx, workspace.id, name);
  if (!model) throw notFound("model", name, "list_models");
  return model;
}
