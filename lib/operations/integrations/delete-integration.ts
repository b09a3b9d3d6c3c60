import { z } from "zod";
import { secrets } from "@/db/schema/secrets";
import { defineChange } from "../define";
import {
  forTheLog,
  integrationName,
  integrationNotFound,
  integrationTarget,
  isIntegration,
  unpack,
} from "./integrations";

export const deleteIntegration = defineChange({
  name: "delete_integration",
  toolset: "admin",
  title: "Remove an integration",
  description:
    "Removes an integration and its credential for good. Steps that use it fail from then on: list_workflows_using names their workflows.",
  permission: "administer",
  action: "integrations.deleted",
  destructive: true,
  input: { name: integrationName },
  output: z.object({ name: z.string() }),
  async handle({ tx, caller }, { name }) {
    const [old] = await tx.delete(secrets).where(isIntegration(caller, name)).returning();
    if (!old) throw integrationNotFound(name);
    const { type, settings } = unpack(old);
    return {
      result: { name },
      entry: {
        summary: `removed the integration ${name}`,
        target: integrationTarget(name),
        before: { type, ...forTheLog(settings) },
      },
    };
  },
});
