import { freshKey } from "./client";

/** A webhook followed by these steps, one after another, numbered from 2. */
export const chain = (...steps) => ({
  name: "Sample workflow",
  steps: [{ key: "http/new-requests", params: {} }, ...steps].map((step, index) => ({
    step_number: index + 1,
    name: `Step ${index + 1}`,
    next: index < steps.length ? [index + 2] : [],
    ...step,
  })),
});

export const set = (fields) => ({ key: "data/set", params: { fields } });

export const code = (source, inputs = {}) => ({ key: "code/javascript", params: { code: source, inputs } });

export const post = (url, body = { sample: true }) => ({ key: "http/request", params: { method: "POST", url, body } });

export const save = async (client, definition) => (await client.rest("create_workflow", { definition })).workflowId;

/** Saves a workflow and tests it: in preview, unless `args` says otherwise. */
export const saveAndRun = async (client, definition, args = {}) =>
  client.rest("run_workflow_test", {
    workflowId: await save(client, definition),
    writeMode: "preview",
    ...freshKey(),
    ...args,
  });
