import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { jsonObject } from "@/lib/fields";
import { integrationParam, usesIntegration } from "../integration/named";
import { editor } from "../editors";

const params = z.strictObject({
  integration: integrationParam("mcp"),
  tool: z
    .string()
    .regex(/^[^{}]{1,200}$/, "Expected a tool's name, written out")
    .meta(editor("tool"))
    .describe("From list_integration_tools."),
  arguments: jsonObject.optional(),
});

export type CallToolParams = z.infer<typeof params>;

export const callTool = defineStep({
  key: "mcp/call_tool",
  title: "Call an MCP tool",
  description:
    "Calls one tool of a remote MCP server, and fails where the tool reports an error. It counts as a write, which " +
    "preview holds back, unless an admin has marked that tool as read.",
  effect: "write",
  params,
  literal: ["integration", "tool"],
  uses: usesIntegration,
  outputDescription:
    "{text, structuredContent, content}: the text blocks joined, the typed result or null, all blocks.",
  example: {
    step_number: 2,
    name: "Open a ticket",
    key: "mcp/call_tool",
    params: { integration: "TRACKER", tool: "create_issue", arguments: { title: "{{ 1.subject }}" } },
  },
  run: (_params, context) => context.perform("mcp"),
});
