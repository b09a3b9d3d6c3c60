import { randomUUID } from "node:crypto";
import { vi } from "vitest";
import { chain, save } from "./workflows";

async function newSuite({ admin }, step = { key: "data/set", params: { fields: {} } }, more = {}) {
  const workflowId = await save(admin, chain(step));
  const { id: caseId } = await admin.rest("create_test_case", { name: "Sample case", workflowId, ...more });
  const suite = { name: "Sample suite", test_type: "WORKFLOW", test_case_ids: [caseId] };
  return { caseId, suite, suiteId: (await admin.rest("create_test_suite", suite)).id };
}

const planOf = ({ suiteId }) => ({ name: "Sample plan", devices: [{ browser: "server", suite_ids: [suiteId] }] });

const newPlan = async (workspace) => ({
  test_plan_id: (await workspace.admin.rest("create_test_plan", planOf(await newSuite(workspace)))).id,
});

async function ended({ admin }, tool, args) {
  const { id: execution_id } = await admin.rest(tool, args);
  await admin.rest("get_test_plan_execution_status", { execution_id, waitSeconds: 30 });
  return { execution_id };
}

const newExecution = async (workspace) => ended(workspace, "execute_test_plan", await newPlan(workspace));
const suiteOnly = async (workspace) => ({ suiteId: (await newSuite(workspace)).suiteId });

const newVersion = async ({ admin }) => ({
  workspace_version_id: (await admin.rest("create_workspace_version", { name: randomUUID().slice(0, 13) })).id,
});

/** The name is taken only for a moment, so that two calls can be given the same one. */
async function freed({ admin }, name) {
  const { items } = await admin.rest("get_workspace_versions", { size: 100 });
  for (const { id } of items.slice(1)) await admin.rest("delete_workspace_version", { workspace_version_id: id });
  return { name };
}

export const PLAN_CALLS = {
  get_test_suites: () => ({}),
  get_test_suite: suiteOnly,
  create_test_suite: async (workspace) => (await newSuite(workspace)).suite,
  update_test_suite: async (workspace) => ({ ...(await suiteOnly(workspace)), tags: "smoke" }),
  delete_test_suite: suiteOnly,
  get_test_plans: () => ({}),
  get_test_plan: newPlan,
  create_test_plan: async (workspace) => planOf(await newSuite(workspace)),
  update_test_plan: async (workspace) => ({ ...(await newPlan(workspace)), retries: 1 }),
  delete_test_plan: newPlan,
  execute_test_plan: newPlan,
  execute_test_case: async (workspace) => ({ caseId: (await newSuite(workspace)).caseId }),
  rerun_test_plan: newExecution,
  async stop_test_plan_execution(workspace) {
    const { caseId } = await newSuite(
      workspace,
      { key: "flow/wait", params: { seconds: 10 } },
      { writeMode: "execute" },
    );
    const { id: execution_id } = await workspace.admin.rest("execute_test_case", { caseId });
    await vi.waitUntil(
      async () => (await workspace.admin.rest("get_test_plan_execution_status", { execution_id })).running,
      10_000,
    );
    return { execution_id };
  },
  async get_test_plan_executions(workspace) {
    const plan = await newPlan(workspace);
    await ended(workspace, "execute_test_plan", plan);
    return plan;
  },
  get_test_plan_execution_status: newExecution,
  get_test_case_results: newExecution,
  get_test_step_results: async (workspace) => ({
    resultId: (await workspace.admin.rest("get_test_case_results", await newExecution(workspace))).items[0].id,
  }),
  get_workspace_versions: () => ({}),
  create_workspace_version: (workspace) => freed(workspace, "Sample version"),
  update_workspace_version: async (workspace) => ({
    ...(await freed(workspace, "Renamed")),
    ...(await newVersion(workspace)),
  }),
  delete_workspace_version: newVersion,
};
