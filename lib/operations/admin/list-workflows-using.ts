import { z } from "zod";
import { USE_TYPES } from "@/lib/engine/kind";
import { workflowsUsingModels } from "@/lib/models/uses";
import { workflowsUsing } from "@/lib/workflows/uses";
import { defineQuery } from "../define";

const SHOWN = 20;

export const listWorkflowsUsing = defineQuery({
  name: "list_workflows_using",
  toolset: "admin",
  title: "List the workflows that use something",
  description:
    "For each named secret, key (an integration or credential), Data Store or model, lists the workflows whose newest or Live revision uses it.",
  permission: "administer",
  input: { type: z.enum(USE_TYPES), names: z.array(z.string().max(200)).max(200) },
  output: z.object({
    items: z.array(
      z.object({
        name: z.string(),
        total: z.number(),
        workflows: z
          .array(z.object({ workflowId: z.string(), name: z.string(), live: z.boolean() }))
          .describe(`The first ${SHOWN}, with those whose Live revision uses it first.`),
      }),
    ),
  }),
  async handle({ tx, caller }, { type, names }) {
    const using = await (type === "model"
      ? workflowsUsingModels(tx, caller, names)
      : workflowsUsing(tx, caller, type, names));
    return { items: [...using].map(([name, all]) => ({ name, total: all.length, workflows: all.slice(0, SHOWN) })) };
  },
});
