// A valid call of every operation, for the tests that loop over the catalogue. A new operation needs a line here.
import { freshKey } from "./client";
import { BROWSER_CALLS } from "./sample-browser-calls";
import { PLAN_CALLS } from "./sample-plan-calls";
import { chain, save, set } from "./workflows";

const definition = chain(set({ greeting: "hello" }));

const newWorkflow = async ({ admin }) => ({ workflowId: await save(admin, definition) });

const liveWorkflow = async (workspace) => ({
  workflowId: (await workspace.admin.rest("publish_workflow", await newWorkflow(workspace))).workflowId,
});

const newConnection = async ({ connect }) => ({ connectionId: (await connect("read")).connectionId });

const sampleSecret = { name: "SAMPLE_TOKEN", value: "a sample value", hosts: ["api.example.com"] };

/** Its address is the test's own Greenroom, which the outbound guard refuses. */
async function newModel({ admin }) {
  const { url: baseUrl } = await admin.post("/api/health");
  const { name } = await admin.rest("set_model", {
    name: "sample",
    provider: "openai_compatible",
    modelId: "sample",
    baseUrl,
  });
  return { name };
}

let stores = 0;
const unusedStore = () => ({ name: `Sample store ${++stores}` });

async function newRow({ admin }) {
  const row = { store: (await admin.rest("create_data_store", unusedStore())).name, key: "sample" };
  await admin.rest("put_data_store_row", { ...row, value: { sample: true } });
  return row;
}

const sampleInvitation = { email: "invited@example.com" };

/** It too points at the test's own Greenroom, so nothing is ever reached. */
async function newIntegration({ admin }, type = "mcp") {
  const { url } = await admin.post("/api/health");
  const { hostname: host, port } = new URL(url);
  const settings = type === "mcp" ? { url } : { host, port: Number(port), user: "sample", database: "sample" };
  return (await admin.rest("set_integration", { name: `SAMPLE_${type}`, type, ...settings })).name;
}

async function newRun(workspace) {
  const { workflowId } = await newWorkflow(workspace);
  const { executionId } = await workspace.admin.rest("run_workflow_test", {
    workflowId,
    writeMode: "preview",
    ...freshKey(),
  });
  return { workflowId, executionId };
}

async function parkedRun({ admin }) {
  const workflowId = await save(admin, chain({ key: "human/review", params: { title: "Sample review" } }));
  const { executionId } = await admin.rest("run_workflow_test", { workflowId, ...freshKey() });
  return { workflowId, executionId };
}

async function newCase(workspace, more = {}) {
  const { workflowId } = await newWorkflow(workspace);
  const { id } = await workspace.admin.rest("create_test_case", { name: "Sample case", workflowId, ...more });
  return { workflowId, caseId: id };
}

const caseOnly = async (workspace) => ({ caseId: (await newCase(workspace)).caseId });

async function newBatch({ admin }, { workflowId }) {
  return { executionId: (await admin.rest("run_test_cases", { workflowId, ...freshKey() })).executionId };
}

const dayAt = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
const aroundNow = () => ({ from: dayAt(-3), to: dayAt(3) });

/** A week in which a workflow's one case has failed on a draft. */
async function weekOf(workspace) {
  const { workflowId } = await newCase(workspace, { expectedOutput: { greeting: "goodbye" } });
  await newBatch(workspace, { workflowId });
  return { ...aroundNow(), workflowId };
}

async function newTest(workspace) {
  const { items } = await workspace.admin.rest("list_test_results", {
    ...(await weekOf(workspace)),
    workInProgress: true,
  });
  return { testId: items[0].testId };
}
const sampleForm = { name: "Sample form", pages: [{ id: "name", fields: [{ id: "fullName", type: "text" }] }] };

const newForm = async ({ admin }) => ({ formId: (await admin.rest("create_form", { definition: sampleForm })).formId });

const quietWeek = { title: "Sample review", from: "2020-01-01", to: "2020-01-07" };
const sampleDecision = { text: "Mend the sample", owner: "Sample team", dueOn: "2999-01-01" };

const newReview = async ({ admin }) => ({ reviewId: (await admin.rest("create_quality_review", quietWeek)).reviewId });

async function newDecision(workspace) {
  const args = { ...(await newReview(workspace)), ...sampleDecision };
  return workspace.admin.rest("create_quality_decision", args);
}

/** Each makes, in the given workspace, whatever its call acts on, and returns the arguments. */
export const SAMPLE_CALLS = {
  list_teams: () => ({}),
  list_step_types: () => ({}),
  list_workflows: () => ({}),
  get_workflow: newWorkflow,
  create_workflow: () => ({ definition }),
  update_workflow: async (workspace) => ({
    ...(await newWorkflow(workspace)),
    baseRevision: 1,
    definition: { ...definition, name: "Renamed" },
  }),
  validate_workflow: newWorkflow,
  list_revisions: newWorkflow,
  compare_revisions: newWorkflow,
  restore_revision: async (workspace) => {
    const { workflowId } = await newWorkflow(workspace);
    await workspace.admin.rest("update_workflow", { workflowId, baseRevision: 1, definition: chain() });
    return { workflowId, revision: 1, baseRevision: 2 };
  },
  label_revision: async (workspace) => ({ ...(await newWorkflow(workspace)), revision: 1, label: "Sample" }),
  publish_workflow: newWorkflow,
  unpublish_workflow: liveWorkflow,
  set_workflow_private: async (workspace) => ({ ...(await newWorkflow(workspace)), private: true }),
  delete_workflow: newWorkflow,

  test_step: async (workspace) => ({ ...(await newWorkflow(workspace)), step: 2, writeMode: "preview", ...freshKey() }),
  run_workflow_test: async (workspace) => ({ ...(await newWorkflow(workspace)), writeMode: "preview", ...freshKey() }),
  list_workflow_executions: async (workspace) => ({ workflowId: (await newRun(workspace)).workflowId }),
  get_workflow_execution: newRun,
  explore_run: async (workspace) => ({ executionId: (await newRun(workspace)).executionId }),
  check_trigger_sample: newWorkflow,
  list_test_writes: newWorkflow,

  run_flow: async (workspace) => ({ flow_id: (await liveWorkflow(workspace)).workflowId, input: { sample: true } }),
  retry_workflow_execution: async ({ admin }) => {
    const workflowId = await save(admin, chain({ key: "flow/fail", params: { message: "Sample failure" } }));
    return { executionId: (await admin.rest("run_workflow_test", { workflowId, ...freshKey() })).executionId };
  },
  preview_trigger: newWorkflow,
  get_trigger: liveWorkflow,
  rotate_webhook_address: liveWorkflow,
  post_event: () => ({ type: "signal", data: { sample: true } }),

  cancel_workflow_execution: parkedRun,
  list_approvals: () => ({}),
  decide_approval: () => ({ approvalId: "00000000-0000-0000-0000-000000000000", decision: "denied" }),
  list_reviews: () => ({}),
  answer_review: () => ({ reviewId: "00000000-0000-0000-0000-000000000000", decision: "approved" }),

  generate_test_cases: async (workspace) => ({
    ...(await newWorkflow(workspace)),
    model: (await newModel(workspace)).name,
  }),
  list_forms: () => ({}),
  get_form: newForm,
  list_form_revisions: newForm,
  create_form: () => ({ definition: sampleForm }),
  update_form: async (workspace) => ({
    ...(await newForm(workspace)),
    baseRevision: 1,
    definition: { ...sampleForm, name: "Edited" },
  }),
  import_form: () => ({ definition: { pages: [{ path: "/start" }] } }),
  validate_form: newForm,
  delete_form: newForm,
  testJourney: async (workspace) => ({ ...(await newForm(workspace)), scenarios: [{ id: "sample" }] }),
  explore_form: newForm,
  list_form_cases: newForm,
  save_form_cases: newForm,
  run_form_cases: async (workspace) => {
    const form = await newForm(workspace);
    await workspace.admin.rest("save_form_cases", form);
    return form;
  },
  get_test_report: newWorkflow,
  get_test_cases: async (workspace) => ({ workflowId: (await newCase(workspace)).workflowId }),
  get_test_case: caseOnly,
  create_test_case: async (workspace) => ({ ...(await newWorkflow(workspace)), name: "Sample case" }),
  update_test_case: async (workspace) => ({ ...(await caseOnly(workspace)), expectedOutput: { greeting: "hello" } }),
  duplicate_test_case: caseOnly,
  delete_test_case: caseOnly,
  save_execution_as_test_case: async (workspace) => ({
    executionId: (await newRun(workspace)).executionId,
    name: "Sample case",
  }),
  run_test_cases: async (workspace) => ({ workflowId: (await newCase(workspace)).workflowId, ...freshKey() }),
  get_test_batch: async (workspace) => newBatch(workspace, await newCase(workspace)),
  cancel_test_batch: async (workspace) => {
    const { workflowId } = await parkedRun(workspace);
    await workspace.admin.rest("create_test_case", { name: "Sample case", workflowId, writeMode: "execute" });
    return newBatch(workspace, { workflowId });
  },
  accept_test_case_result: async (workspace) => {
    const made = await newCase(workspace, { expectedOutput: { greeting: "goodbye" } });
    await newBatch(workspace, made);
    return { caseId: made.caseId };
  },
  get_test_coverage: newWorkflow,
  get_publish_gate: newWorkflow,

  ...PLAN_CALLS,
  ...BROWSER_CALLS,

  create_quality_review: () => quietWeek,
  list_quality_reviews: () => ({}),
  get_quality_review: newReview,
  delete_quality_review: newReview,
  get_trend_rankings: weekOf,
  create_quality_decision: async (workspace) => ({ ...(await newReview(workspace)), ...sampleDecision }),
  update_quality_decision: async (workspace) => ({
    decisionId: (await newDecision(workspace)).decisionId,
    status: "done",
  }),
  list_quality_decisions: async (workspace) => ({ reviewId: (await newDecision(workspace)).reviewId }),
  get_weekly_summary: () => ({}),
  set_weekly_summary: () => ({ weekday: 1, hour: 9, slack: { integration: "SAMPLE_slack", channel: "#sample" } }),
  stop_weekly_summary: () => ({}),
  send_weekly_summary: () => ({}),
  get_run_counts: async (workspace) => ({ from: "2030-01-01", to: "2030-01-07", ...(await newWorkflow(workspace)) }),
  get_test_trends: weekOf,
  get_test_changes: weekOf,
  get_flaky_tests: weekOf,
  get_worst_tests: weekOf,
  get_failures_by_owner: weekOf,
  get_failure_causes: weekOf,
  get_test_breakdown: async (workspace) => ({ ...(await weekOf(workspace)), by: "suite" }),
  get_trend_marks: weekOf,
  get_usage_by_connection: () => ({ from: "2020-01-01", to: "2020-01-07" }),
  get_test_history: async (workspace) => ({ ...aroundNow(), ...(await newTest(workspace)) }),
  list_test_results: async (workspace) => ({ ...(await weekOf(workspace)), workInProgress: true }),
  set_test_owner: async (workspace) => ({ ...(await newTest(workspace)), owner: "Sample team" }),
  quarantine_test: () => ({ testId: "1", owner: "Sample team", reason: "Sample", until: aroundNow().to }),
  release_quarantine: () => ({ testId: "1" }),
  list_quarantined_tests: () => ({}),
  set_main_branch: () => ({ mainBranch: `sample-${Math.random()}` }),

  list_connections: () => ({}),
  create_connection: () => ({ name: "Sample client", level: "read" }),
  update_connection: async (workspace) => ({ ...(await newConnection(workspace)), level: "build" }),
  approve_client: () => ({ request: "", level: "read", allowSecrets: false, dataStoreData: "none" }),
  get_last_refusal: () => ({}),
  describe_connection: newConnection,
  revoke_connection: newConnection,

  list_models: () => ({}),
  set_model: async (workspace) => ({ ...(await newModel(workspace)), modelId: "another-sample" }),
  delete_model: newModel,
  test_model: newModel,

  get_safeguards: () => ({}),
  update_safeguards: async ({ admin }) => ({
    monthlyStepCredits: (await admin.rest("get_safeguards")).monthlyStepCredits + 1,
  }),
  stop_all_runs: () => ({}),
  resume_runs: ({ admin }) => admin.rest("stop_all_runs").then(() => ({})),
  get_usage: () => ({}),
  list_activity: () => ({}),
  list_activity_filters: () => ({}),

  list_members: () => ({}),
  update_member: async ({ admin, people }) => {
    const { userId } = people.member;
    const { role } = (await admin.rest("list_members")).items.find((member) => member.userId === userId);
    return { userId, role: role === "member" ? "viewer" : "member" };
  },
  remove_member: ({ people }) => ({ userId: people.viewer.userId }),
  leave_workspace: () => ({}),
  transfer_ownership: ({ people }) => ({ userId: people.admin.userId }),
  list_invitations: () => ({}),
  create_invitation: () => sampleInvitation,
  revoke_invitation: async ({ admin }) => ({
    invitationId: (await admin.rest("create_invitation", sampleInvitation)).invitationId,
  }),
  update_workspace: () => ({ name: `Sample workspace ${Math.random()}` }),
  delete_workspace: async ({ admin }) => ({ name: (await admin.rest("list_teams")).items[0].name }),

  list_integrations: () => ({}),
  set_integration: () => ({ name: "SAMPLE_SLACK", type: "slack", credential: "a-sample-token" }),
  test_integration: async (workspace) => ({ name: await newIntegration(workspace) }),
  delete_integration: async (workspace) => ({ name: await newIntegration(workspace) }),
  list_database_tables: async (workspace) => ({ integration: await newIntegration(workspace, "postgres") }),
  list_integration_tools: async (workspace) => ({ integration: await newIntegration(workspace) }),

  list_secrets: () => ({}),
  set_secret: () => sampleSecret,
  delete_secret: async ({ admin }) => ({ name: (await admin.rest("set_secret", sampleSecret)).name }),
  list_data_stores: () => ({}),
  create_data_store: unusedStore,
  delete_data_store: ({ admin }) => admin.rest("create_data_store", unusedStore()),
  list_data_store_rows: async (workspace) => ({ store: (await newRow(workspace)).store }),
  put_data_store_row: async (workspace) => ({ ...(await newRow(workspace)), value: 2 }),
  delete_data_store_row: newRow,
  list_workflows_using: () => ({ type: "secret", names: [sampleSecret.name] }),
};
