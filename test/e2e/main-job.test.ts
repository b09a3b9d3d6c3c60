// An AI client builds a workflow, previews it, is refused a real run, and sends once when an admin allows it.
import { afterAll, beforeAll, expect, test } from "vitest";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { refunds } from "../support/refunds";
import { startService } from "../support/service";

let greenroom, service;
beforeAll(async () => {
  service = await startService();
  greenroom = await startGreenroom({ allowHosts: [service.host] });
});
afterAll(async () => {
  await greenroom.stop();
  service.close();
});

test("the main job, with the official MCP client", async () => {
  const { admin, connect } = greenroom.workspace();
  const builder = await connect("build");
  const { workflowId } = await builder.mcp("create_workflow", { definition: refunds(service.url) });
  expect(await builder.mcp("validate_workflow", { workflowId })).toMatchObject({ valid: true, problems: [] });

  const note = "{{ $secret.KEY }} stays text, as does \u0000";
  const large = { order: "A/1 ?", note, lines: [{ amount: 400 }, { amount: 250 }] };
  const preview = await builder.mcp("run_workflow_test", {
    workflowId,
    mockTriggerData: large,
    writeMode: "preview",
    ...freshKey(),
  });
  expect(preview).toMatchObject({
    status: "succeeded",
    credits: 0,
    simulatedSteps: [4],
    unreachedSteps: [6],
    webhookResponse: { status: 202 },
  });
  expect(preview.steps[3].output).toMatchObject({
    preview: true,
    effect: "write",
    resolvedParameters: { url: `${service.url}/orders/A%2F1%20%3F`, body: { total: 650, note } },
  });
  const small = await builder.mcp("run_workflow_test", {
    workflowId,
    mockTriggerData: { lines: [] },
    writeMode: "preview",
    ...freshKey(),
  });
  expect(small).toMatchObject({ simulatedSteps: [], webhookResponse: { status: 200, body: { held: false } } });

  const real = { workflowId, mockTriggerData: large, ...freshKey() };
  await expect(builder.mcp("run_workflow_test", real)).rejects.toMatchObject({
    code: "MCP_PAUSED",
    hint: expect.stringContaining("preview"),
  });
  expect(service.requests).toEqual([]);

  await admin.rest("update_safeguards", { billableRuns: true });
  const first = await builder.mcp("run_workflow_test", real);
  expect(first).toMatchObject({ status: "succeeded", credits: 1, simulatedSteps: [] });
  expect(await builder.rest("run_workflow_test", real)).toEqual(first);
  expect(service.requests.map(({ body }) => JSON.parse(body))).toEqual([{ total: 650, note }]);

  expect(await admin.rest("get_usage")).toMatchObject({
    stepCredits: 1,
    connections: [{ connectionId: builder.connectionId, runs: 3, stepCredits: 1 }],
  });
  const { items } = await builder.mcp("list_workflow_executions", { workflowId });
  expect(items.map(({ executionId }) => executionId)).toEqual(
    [first, small, preview].map(({ executionId }) => executionId),
  );
  expect(await builder.mcp("get_workflow_execution", { workflowId, executionId: preview.executionId })).toMatchObject(
    preview,
  );

  const log = await admin.rest("list_activity", { connectionId: builder.connectionId });
  expect(log.items.map(({ outcome, door, summary }) => `${outcome} ${door} ${summary}`).reverse()).toEqual([
    "ok mcp created the workflow “Escalate large refunds”",
    "ok mcp previewed “Escalate large refunds”",
    "ok mcp previewed “Escalate large refunds”",
    "refused mcp tried to test a workflow",
    "ok mcp tested “Escalate large refunds” for real",
  ]);
});
