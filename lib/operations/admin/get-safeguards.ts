import { z } from "zod";
import { safeguardsSchema } from "@/lib/access/safeguards";
import { defineTask } from "../define";

export const getSafeguards = defineTask({
  name: "get_safeguards",
  toolset: "admin",
  title: "Read the safeguards",
  description: "Returns the workspace's MCP safeguards.",
  permission: "administer",
  action: null,
  input: {},
  output: safeguardsSchema.extend({ stopped: z.boolean() }),
  handle: async ({ caller: { workspace } }) => ({ ...safeguardsSchema.parse(workspace), stopped: workspace.stopped }),
});
