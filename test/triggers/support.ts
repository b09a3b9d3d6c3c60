import { expect } from "vitest";
import { chain, save } from "../support/workflows";

/** These steps behind another trigger. */
export function triggered(key, params, ...steps) {
  const definition = chain(...steps);
  Object.assign(definition.steps[0], { key, params });
  return definition;
}

export const hooked = (params, ...steps) => triggered("http/new-requests", params, ...steps);

export const respond = (body, status = 200) => ({ key: "http/respond", params: { status, body } });

export const fail = (message = "Sample failure") => ({ key: "flow/fail", params: { message } });

export async function publish(client, definition) {
  const workflowId = await save(client, definition);
  await client.rest("publish_workflow", { workflowId });
  const trigger = () => client.rest("get_trigger", { workflowId });
  const { webhookUrl } = await trigger();
  return {
    workflowId,
    webhookUrl,
    trigger,
    send: (body = {}, headers = {}, url = webhookUrl) =>
      fetch(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...headers },
        body: typeof body === "string" ? body : JSON.stringify(body),
      }),
    runs: async () => (await client.rest("list_workflow_executions", { workflowId, limit: 100 })).items,
    async republish(next) {
      const { revision } = await client.rest("get_workflow", { workflowId });
      await client.rest("update_workflow", { workflowId, baseRevision: revision, definition: next });
      await client.rest("publish_workflow", { workflowId });
    },
  };
}

export async function reaches(client, executionId, status) {
  const read = () => client.rest("get_workflow_execution", { executionId });
  await expect.poll(async () => (await read()).status, { interval: 20 }).toBe(status);
  return read();
}
