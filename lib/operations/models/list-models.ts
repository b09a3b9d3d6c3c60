import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { models } from "@/db/schema/models";
import { may } from "@/lib/access/permissions";
import { modelName, PROVIDERS } from "@/lib/models/providers";
import { defineQuery } from "../define";
import { after, pageInput, pageOf, pageOutput } from "../paging";
import { settingsOf } from "./models";

export const listModels = defineQuery({
  name: "list_models",
  toolset: "workflows",
  title: "List models",
  description:
    "Lists the models that ai/prompt and ai/agent steps can name in their model param. " +
    "A step that names none uses the default. No key is shown.",
  permission: "read",
  input: { ...pageInput, cursor: modelName.optional().describe("The nextCursor of the page before.") },
  output: pageOutput(
    z.object({
      name: z.string(),
      provider: z.enum(PROVIDERS),
      modelId: z.string(),
      baseUrl: z.string().nullable().describe("Shown only to admins."),
      hasKey: z.boolean(),
      isDefault: z.boolean(),
      updatedAt: z.string(),
    }),
  ),
  async handle({ tx, caller }, { cursor, limit }) {
    const rows = await tx
      .select()
      .from(models)
      .where(and(eq(models.workspaceId, caller.workspace.id), after(models.name, cursor)))
      .orderBy(models.name)
      .limit(limit + 1);
    const items = rows.map((model) => ({
      name: model.name,
      ...settingsOf(model),
      baseUrl: may(caller, "administer") ? model.baseUrl : null,
      updatedAt: model.updatedAt.toISOString(),
    }));
    return pageOf(caller, items, limit, ({ name }) => name);
  },
});
