// The pages are found on disk, so a new one cannot be left out.
import { readdirSync } from "node:fs";
import { oauthAt } from "./oauth";
import { SAMPLE_CALLS } from "./sample-calls";

export const ROUTES = readdirSync("app", { recursive: true })
  .filter((file) => /(^|\/)page\.tsx$/.test(file) && !/(^|\/)_/.test(file))
  .map((file) => `/${file}`.replace(/\/?page\.tsx$/, "") || "/")
  .sort();

export const isForMembers = (route) => /^\/(w\/|oauth|new-workspace)/.test(route);

/** Makes one of each thing that has a page, unless it is `given`. Resolves to the function that gives a route's address. */
export async function furnish(workspace, url, given = {}) {
  const made = (tool) => SAMPLE_CALLS[tool](workspace);
  const run = await made("get_workflow_execution");
  const { id: caseId } = await workspace.admin.rest("create_test_case", {
    name: "Sample API case",
    type: "API_TESTCASE",
    requests: [{ method: "GET", url: "https://api.example.com/health" }],
  });
  await made("cancel_workflow_execution");
  const parts = {
    "[teamId]": workspace.teamId,
    "[workflowId]": run.workflowId,
    "runs/[executionId]": `runs/${run.executionId}`,
    "[executionId]": (await made("get_test_case_results")).execution_id,
    "[caseId]": caseId,
    "[planId]": (await made("get_test_plan")).test_plan_id,
    "[formId]": (await made("get_form")).formId,
    "[store]": (await made("delete_data_store_row")).store,
    "[testId]": (await made("get_test_history")).testId,
    "[reviewId]": (await made("get_quality_review")).reviewId,
    "[list]": "flaky",
    ...given,
  };
  const oauth = oauthAt(url);
  const { link } = await workspace.admin.rest("create_invitation", { email: "invited@example.com" });
  const consent = oauth.start((await oauth.register()).client_id);
  const queries = { "/invitation": new URL(link).search, "/oauth/authorize": new URL(consent.link).search };
  return (route) =>
    Object.entries(parts).reduce((text, [part, value]) => text.replace(part, value), route) + (queries[route] ?? "");
}
