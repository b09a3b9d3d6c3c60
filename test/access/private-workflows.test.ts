import { afterAll, beforeAll, expect, test } from "vitest";
import { OPERATIONS } from "@/lib/operations/catalogue";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain, code, post, save, saveAndRun, set } from "../support/workflows";

let greenroom;
beforeAll(async () => {
  greenroom = await startGreenroom();
});
afterAll(() => greenroom.stop());

const subflow = (workflowId, more = {}) => ({ key: "flow/subflow", params: { workflowId, input: {} }, ...more });

/** Every word that only those who see the workflow may read starts with "Hush". */
const payroll = (last) => ({
  ...chain(
    { ...set({ salary: "Hush value" }), name: "Hush step" },
    post("https://pay.example.com/Hush", { salary: "{{ 2.salary }}" }),
    last,
  ),
  name: "Hush payroll",
});

test.each([
  ["succeeded", set({ done: true }), { done: true }],
  ["failed", code('throw new Error("Hush failure")'), null],
])("a run that called a hidden workflow and %s shows only what the call returned", async (status, last, output) => {
  const { admin, as, connect } = greenroom.workspace();
  const hidden = await save(admin, payroll(last));
  const { workflowId, executionId } = await saveAndRun(admin, chain(subflow(hidden)));
  const read = (client) => client.rest("get_workflow_execution", { executionId });
  expect(JSON.stringify(await read(as("member")))).toContain("Hush value");

  const listed = await connect("read", { workflowIds: [workflowId] });
  await admin.rest("set_workflow_private", { workflowId: hidden, private: true });
  for (const client of [as("member"), listed]) {
    const run = await read(client);
    expect(run).toMatchObject({ status, output, steps: [{ stepNumber: 1 }, { stepNumber: 2 }] });
    expect(run.warnings[0].code).toBe("CALLS_HIDDEN");
    expect(JSON.stringify([run, await client.rest("list_workflow_executions")])).not.toContain("Hush");
  }
  await expect(as("member").rest("save_execution_as_test_case", { executionId })).rejects.toThrow("cannot see");
  expect(JSON.stringify(await read(as("admin")))).toContain("Hush value");
});

test("no reading tool tells a member of another's private workflow", async () => {
  const { admin, as } = greenroom.workspace();
  const { workflowId, executionId } = await saveAndRun(admin, payroll(set({})));
  await admin.rest("create_test_case", { workflowId, name: "Hush case" });
  await admin.rest("set_workflow_private", { workflowId, private: true });
  const member = as("member");
  const caller = await save(member, chain(subflow(workflowId)));

  const answers = [];
  const ask = async (name, args) =>
    answers.push(await (await member.post(`/api/v1/tools/${name}`, JSON.stringify(args))).text());
  for (const { name, input } of OPERATIONS.filter(({ action }) => !action)) {
    await ask(name, {});
    if ("workflowId" in input.shape) for (const id of [workflowId, caller]) await ask(name, { workflowId: id });
    if ("executionId" in input.shape) await ask(name, { executionId });
  }
  await ask("run_workflow_test", { workflowId: caller, writeMode: "preview", ...freshKey() });
  const mcp = await member.openMcp();
  answers.push(JSON.stringify(await mcp.listResources()));
  expect(answers.join()).toContain("Sample workflow");
  expect(answers.filter((answer) => answer.includes("Hush"))).toEqual([]);
});
