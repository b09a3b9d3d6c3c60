import { afterAll, beforeAll } from "vitest";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { save } from "../support/workflows";

/** A server and a service for one file. `team()` gives a workspace of its own, with Billable runs on. */
export function useGreenroom() {
  const world = {
    async team(safeguards = {}) {
      const workspace = world.greenroom.workspace();
      await workspace.admin.rest("update_safeguards", {
        billableRuns: true,
        requestsPerMinute: 100_000,
        ...safeguards,
      });
      return { ...workspace, builder: await workspace.connect("build") };
    },
  };
  beforeAll(async () => {
    world.service = await startService();
    world.greenroom = await startGreenroom({ allowHosts: [world.service.host] });
  });
  afterAll(async () => {
    await world.greenroom.stop();
    world.service.close();
  });
  return world;
}

export const addCase = async (client, workflowId, spec = {}) =>
  (await client.rest("create_test_case", { name: "Sample case", type: "WORKFLOW", workflowId, ...spec })).id;

export const runCases = (client, args) => client.mcp("run_test_cases", { ...freshKey(), ...args });

/** Saves a workflow with these cases and runs them. Resolves to their results, in the same order. */
export async function resultsOf(client, definition, ...specs) {
  const workflowId = await save(client, definition);
  for (const spec of specs) await addCase(client, workflowId, spec);
  return (await runCases(client, { workflowId })).results;
}

export const outcomesOf = async (...args) => (await resultsOf(...args)).map(({ outcome }) => outcome);

export async function edit(client, workflowId, definition) {
  const { revision } = await client.rest("get_workflow", { workflowId });
  await client.rest("update_workflow", { workflowId, baseRevision: revision, definition });
}

export const step = (step_number, key, params, more = {}) => ({
  step_number,
  name: `Step ${step_number}`,
  key,
  params,
  ...more,
});

export const review = { key: "human/review", params: { title: "Send it?", fields: [{ name: "note" }] } };

/** Posts each of the body's items in a repeater, and gives the answers. */
export const eachItem = (url) => ({
  name: "Sample loop",
  steps: [
    step(1, "http/new-requests", {}, { next: [2] }),
    step(2, "flow/repeater", { items: "{{ 1.body.items }}" }, { branches: [{ id: "each", next: [3] }] }),
    step(3, "http/request", { method: "POST", url, body: { to: "{{ $item }}" } }),
  ],
});

/** Goes to step 3 where the body's n is above 10, and otherwise to step 4. */
export const fork = (large) => ({
  name: "Sample fork",
  steps: [
    step(1, "http/new-requests", {}, { next: [2] }),
    step(
      2,
      "flow/switch",
      {},
      {
        branches: [
          { id: "large", when: { left: "{{ 1.body.n }}", op: "gt", right: 10 }, next: [3] },
          { id: "small", next: [4] },
        ],
      },
    ),
    step(3, large.key, large.params),
    step(4, "data/set", { fields: { size: "small" } }),
  ],
});
