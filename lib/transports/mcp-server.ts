import { type CallToolResult, Server, type ServerContext, type Tool } from "@modelcontextprotocol/server";
import type { Caller } from "@/lib/access/seat";
import type { Operation, Toolset } from "@/lib/operations/define";
import { asRefusal, callableBy, invoke } from "@/lib/operations/invoke";
import { describeProgress } from "@/lib/operations/runs/progress";
import { schemasOf } from "@/lib/operations/schemas";
import { version } from "@/package.json";

const INSTRUCTIONS =
  "Greenroom tests automations safely. Read list_step_types, save a draft with create_workflow, check it with validate_workflow, " +
  'then call run_workflow_test with writeMode "preview", which sends nothing and costs nothing. A refusal\'s hint says what to do next.';

const PROGRESS_MS = 2000;

function toolOf(operation: Operation): Tool {
  const { name, title, description, action, destructive = false, callsOut = false } = operation;
  const { input, output } = schemasOf(operation);
  const readOnlyHint = action === null;
  return {
    name,
    title,
    description,
    inputSchema: input as Tool["inputSchema"],
    outputSchema: output as Tool["outputSchema"],
    annotations: {
      title,
      readOnlyHint,
      destructiveHint: destructive,
      idempotentHint: readOnlyHint || "idempotencyKey" in input.properties,
      openWorldHint: callsOut,
    },
  };
}

const asText = (value: unknown): CallToolResult["content"] => [{ type: "text", text: JSON.stringify(value) }];

export const refusedResult = (error: unknown): CallToolResult => ({
  isError: true,
  content: asText({ error: asRefusal(error) }),
});

/** Clients give up on a call that is silent for a minute. */
function reportProgress({ mcpReq }: ServerContext) {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  let executionId: string | undefined;
  const timer = setInterval(() => {
    progress += PROGRESS_MS / 1000;
    const state = (executionId && describeProgress(executionId)) ?? "Still running";
    const params = { progressToken, progress, message: `${state} after ${progress} seconds.` };
    // The client may have gone, which cancels nothing.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
  }, PROGRESS_MS);
  return { timer, onRun: (id: string) => (executionId = id) };
}

/** The protocol is stateless here, so each request has a server of its own that knows only its caller. */
export function serverFor(seats: Caller[], toolsets: Toolset[] | undefined) {
  const server = new Server(
    { name: "greenroom", title: "Greenroom", version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler("tools/list", () => ({
    tools: callableBy(seats)
      .filter(({ toolset }) => toolsets?.includes(toolset) ?? true)
      .map(toolOf),
  }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const progress = reportProgress(context);
    try {
      const result = await invoke(seats, params.name, params.arguments ?? {}, progress?.onRun);
      return { content: asText(result), structuredContent: result };
    } catch (error) {
      return refusedResult(error);
    } finally {
      clearInterval(progress?.timer);
    }
  });
  return server;
}
