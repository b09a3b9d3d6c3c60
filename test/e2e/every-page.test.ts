// The pages are found on disk, so a new one cannot be left out. Each feature's own test scans its dialogs and states.
import { readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { startGreenroom } from "../support/greenroom";
import { oauthAt } from "../support/oauth";
import { SAMPLE_CALLS } from "../support/sample-calls";

const ROUTES = readdirSync("app", { recursive: true })
  .filter((file) => /(^|\/)page\.tsx$/.test(file) && !/(^|\/)_/.test(file))
  .map((file) => `/${file}`.replace(/\/?page\.tsx$/, "") || "/")
  .sort();

/** One of each thing that has a page, by the part of the route that names it. */
async function furnish(workspace) {
  const made = (tool) => SAMPLE_CALLS[tool](workspace);
  const run = await made("get_workflow_execution");
  const { id: caseId } = await workspace.admin.rest("create_test_case", {
    name: "Sample API case",
    type: "API_TESTCASE",
    requests: [{ method: "GET", url: "https://api.example.com/health" }],
  });
  await made("cancel_workflow_execution");
  return {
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
  };
}

describe.skipIf(noBrowser)("every page passes axe and logs no error", () => {
  let greenroom, browser, parts, queries, member, stranger;
  beforeAll(async () => {
    [greenroom, browser] = await Promise.all([startGreenroom(), launchBrowser()]);
    const workspace = greenroom.workspace();
    await workspace.admin.rest("update_safeguards", { billableRuns: true });
    parts = await furnish(workspace);
    const oauth = oauthAt(greenroom.url);
    const { link } = await workspace.admin.rest("create_invitation", { email: "invited@example.com" });
    const consent = oauth.start((await oauth.register()).client_id);
    queries = { "/invitation": new URL(link).search, "/oauth/authorize": new URL(consent.link).search };
    const watched = (page) => ({ page, errors: errorsOn(page) });
    member = watched(await signedIn(browser, greenroom.url, workspace.people.owner));
    stranger = watched(await (await browser.newContext({ baseURL: greenroom.url })).newPage());
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop()]));

  test.each(ROUTES)("%s", async (route) => {
    const { page, errors } = /^\/(w\/|oauth|new-workspace)/.test(route) ? member : stranger;
    const path = Object.entries(parts).reduce((text, [part, value]) => text.replace(part, value), route);
    expect(path).not.toContain("[");
    expect((await page.goto(path + (queries[route] ?? ""))).status()).toBe(200);
    await page.getByRole("heading").first().waitFor();
    await expect.poll(() => page.getByRole("status", { name: "Loading" }).count()).toBe(0);
    expect(await page.getByRole("heading", { name: /not found|could not be loaded/i }).count()).toBe(0);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(errors.splice(0)).toEqual([]);
  });
});
