// What a person picks by hand in their client: a workflow to attach, and a prompt to test one. Both go through `invoke`.
import { INVALID_PARAMS, ProtocolError, type Server } from "@modelcontextprotocol/server";
import type { Caller } from "@/lib/access/seat";
import type { InputOf, ResultOf } from "@/lib/operations/catalogue";
import { asRefusal, invoke } from "@/lib/operations/invoke";

const URI = /^greenroom:\/\/teams\/([^/]+)\/workflows\/([^/]+)$/;

const PROMPT = {
  name: "test_workflow",
  title: "Test a workflow safely",
  description: "Validates a workflow and previews each of its routes, sending nothing.",
  arguments: [{ name: "workflow", description: "Its name.", required: true }],
};

const promptText = (workflow: string) =>
  `Find the workflow named ${JSON.stringify(workflow)} with list_workflows, read it and validate it. Then call run_workflow_test with ` +
  'writeMode "preview" once for each route, with trigger data that takes that route. Tell me what each run would write, ' +
  "and which steps were only simulated or never reached. Run nothing for real.";

export function addResourcesAndPrompts(server: Server, seats: Caller[]) {
  const call = <Name extends "list_workflows" | "get_workflow">(name: Name, input: InputOf<Name>) =>
    invoke(seats, name, input).catch((error: unknown) => {
      const refusal = asRefusal(error);
      throw new ProtocolError(INVALID_PARAMS, refusal.message, refusal.toJSON());
    }) as Promise<ResultOf<Name>>;
  const teamIds = seats.map(({ workspace }) => workspace.id).sort();

  // Greenroom sends no log messages, so any level suits it. Some clients set one whatever the server says.
  server.registerCapabilities({ resources: {}, prompts: {}, completions: {}, logging: {} });
  server.setRequestHandler("logging/setLevel", () => ({}));

  server.setRequestHandler("resources/list", async ({ params }) => {
    const [teamId = "", cursor] = params?.cursor?.split(" ") ?? teamIds.slice(0, 1);
    const { items, nextCursor } = await call("list_workflows", { teamId, cursor });
    return {
      resources: items.map(({ workflowId, name, revision }) => ({
        uri: `greenroom://teams/${teamId}/workflows/${workflowId}`,
        name,
        description: `The workflow's definition, at revision ${revision}.`,
        mimeType: "application/json",
      })),
      nextCursor: nextCursor ? `${teamId} ${nextCursor}` : teamIds.find((id) => id > teamId),
    };
  });
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const [, teamId, workflowId] = URI.exec(uri) ?? [];
    if (!workflowId) throw new ProtocolError(INVALID_PARAMS, "There is no such resource.");
    return {
      contents: [
        { uri, mimeType: "application/json", text: JSON.stringify(await call("get_workflow", { teamId, workflowId })) },
      ],
    };
  });

  server.setRequestHandler("prompts/list", () => ({ prompts: [PROMPT] }));
  server.setRequestHandler("prompts/get", ({ params }) => {
    const workflow = params.name === PROMPT.name && params.arguments?.workflow;
    if (!workflow)
      throw new ProtocolError(INVALID_PARAMS, `The one prompt is ${PROMPT.name}, and it needs a workflow.`);
    return { messages: [{ role: "user", content: { type: "text", text: promptText(workflow) } }] };
  });
  server.setRequestHandler("completion/complete", async ({ params: { argument } }) => {
    const search = (teamId: string) => call("list_workflows", { teamId, search: argument.value, limit: 20 });
    const pages = argument.name === "workflow" ? await Promise.all(teamIds.map(search)) : [];
    return { completion: { values: pages.flatMap(({ items }) => items.map(({ name }) => name)).slice(0, 100) } };
  });
}
