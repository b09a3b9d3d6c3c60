import { randomUUID } from "node:crypto";

const browsed = new WeakMap();

/** Its page is the test's own Greenroom, which the outbound guard refuses. That leaves every kind of evidence. */
async function browse({ admin }) {
  const steps = [{ action: "open", url: (await admin.post("/api/health")).url }];
  const { id: caseId } = await admin.rest("create_test_case", { name: "Sample case", type: "BROWSER", steps });
  const { id: execution_id } = await admin.rest("execute_test_case", { caseId });
  await admin.rest("get_test_plan_execution_status", { execution_id, waitSeconds: 40 });
  return { resultId: (await admin.rest("get_test_case_results", { execution_id })).items[0].id };
}

function browserResult(workspace) {
  if (!browsed.has(workspace)) browsed.set(workspace, browse(workspace));
  return browsed.get(workspace);
}

/** These need Chromium. */
export const EVIDENCE_CALLS = {
  get_console_logs: browserResult,
  get_network_logs: browserResult,
  get_trace_url: browserResult,
  get_screenshots: browserResult,
};

const sampleNote = () => ({ kind: "persona", name: `Sample ${randomUUID().slice(0, 13)}`, text: "A new customer." });
const newNote = ({ admin }) => admin.rest("create_test_note", sampleNote());

export const BROWSER_CALLS = {
  ...EVIDENCE_CALLS,
  get_available_devices: () => ({}),
  list_test_notes: () => ({}),
  get_test_note: newNote,
  create_test_note: sampleNote,
  update_test_note: async (workspace) => ({ ...(await newNote(workspace)), text: "A regular." }),
  delete_test_note: newNote,
};
