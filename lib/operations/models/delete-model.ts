import { z } from "zod";
import { models } from "@/db/schema/models";
import { takeTurn } from "@/db/workspace";
import { isModel } from "@/lib/models/stored";
import { defineChange } from "../define";
import { knownModel, modelTarget, requireModel, settingsOf } from "./models";

export const deleteModel = defineChange({
  name: "delete_model",
  toolset: "admin",
  title: "Remove a model",
  description:
    "Removes a model and its key. Steps that use it fail from then on. No other model becomes the default by " +
    "itself, since that would send prompts where nobody chose to.",
  permission: "administer",
  action: "models.deleted",
  destructive: true,
  input: { name: knownModel },
  output: z.object({ name: z.string() }),
  async handle({ tx, caller }, { name }) {
    await takeTurn(tx, `models ${caller.workspace.id}`);
    const model = await requireModel(tx, caller, name);
    await tx.delete(models).where(isModel(model.workspaceId, name));
    return {
      result: { name },
      entry: { summary: `removed the model “${name}”`, target: modelTarget(name), before: settingsOf(model) },
    };
  },
});
