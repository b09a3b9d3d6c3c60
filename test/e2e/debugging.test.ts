import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { builderOn } from "../support/builder";
import { startGreenroom } from "../support/greenroom";
import { startModelProvider } from "../support/model-provider";
import { startService } from "../support/service";
import { chain, code, post, save, saveAndRun } from "../support/workflows";

describe.skipIf(noBrowser)("testing and running a workflow in the browser", () => {
  let greenroom, browser, service, provider, admin, page, errors, go, node, press, field, see, pick;
  beforeAll(async () => {
    [service, provider] = await Promise.all([startService(), startModelProvider()]);
    const allowHosts = [service.host, provider.host];
    [greenroom, browser] = await Promise.all([startGreenroom({ allowHosts }), launchBrowser()]);
    const workspace = greenroom.workspace();
    admin = workspace.admin;
    await admin.rest("update_safeguards", { billableRuns: true });
    page = await signedIn(browser, greenroom.url, workspace.people.admin, { viewport: { width: 1440, height: 1000 } });
    errors = errorsOn(page);
    go = (path) => page.goto(`/w/${workspace.teamId}${path}`);
    ({ node, press, field, see, pick } = builderOn(page));
  });
  afterAll(async () => {
    await Promise.all([browser.close(), greenroom.stop()]);
    service.close();
    provider.close();
  });

  const tab = (name) => page.getByRole("tab", { name, exact: true }).click();
  const follow = (name) => page.getByRole("link", { name, exact: true }).first().click();
  const marked = (id, status) => node(id).getByText(status, { exact: true }).waitFor();
  const dialog = () => page.getByRole("dialog");
  const expectSound = async () => expect([...(await accessibilityFaults(page)), ...errors]).toEqual([]);

  test("a branching workflow is built from nothing, tested, published, fired, approved and read", async () => {
    await go("/workflows");
    await press("New workflow");
    await page.getByLabel("Name", { exact: true }).fill("Sample refunds");
    await press("Create");
    await press("Choose a trigger");
    await pick("Webhook");
    await press("Add step");
    await pick("Human review");
    await field("Title").fill("Refund order {{ 1.body.order }}?");
    await press("Add a step after Rejected");
    await pick("Code");
    await field("Code").fill('return "declined";');
    await press("Add a step after Approved");
    await pick("HTTP request");
    await field("URL").fill(`${service.url}/refund/{{ 1.body.order }}`);

    await tab("Test");
    await press("Test step");
    await page.getByRole("region", { name: "What would be written" }).getByText("/refund/sample").waitFor();
    await press("Test run");
    await expect.poll(() => field("order").inputValue()).toBe("sample order");
    await press("Edit as JSON");
    await field("Sample trigger data").fill('{"row": {"order": 7}}');
    await see("“row” is the shape of another kind of trigger");
    await field("Sample trigger data").fill('{"order": 6}');
    await press("Edit as fields");
    await field("order").fill("7");
    await press("Preview");
    await see("Refund order 7?");
    await marked(2, "Previewed");
    await marked(4, "Not reached");
    await expectSound();
    expect(service.requests).toEqual([]);

    await press("Publish");
    await dialog()
      .getByRole("button", { name: /^Publish revision/ })
      .click();
    await tab("Trigger");
    const address = await page.getByRole("group", { name: "Webhook address" }).innerText();
    const headers = { "content-type": "application/json" };
    expect((await fetch(address, { method: "POST", headers, body: '{"order": 1042}' })).status).toBe(202);
    const waiting = () => admin.rest("list_workflow_executions", { status: "waiting_approval" });
    await expect.poll(async () => (await waiting()).items.length).toBe(1);

    await follow("Inbox");
    await see("Refund order 1042?");
    await press("Approve");
    await see("Nothing waits for you");
    await page.goBack();
    await page.getByRole("navigation", { name: "Workflow" }).getByRole("link", { name: "Runs" }).click();
    await page.getByLabel("Kind", { exact: true }).selectOption("Live");
    await expect.poll(() => page.getByRole("table", { name: "Runs", exact: true }).getByRole("row").count()).toBe(2);
    await page.getByRole("link", { name: /^Revision \d/ }).click();
    await marked(4, "Succeeded");
    await marked(3, "Not reached");
    await page.getByRole("button", { name: /^Succeeded 2\. Human review Approved/ }).waitFor();
    expect(service.requests.map(({ url }) => url)).toEqual(["/refund/1042"]);
  });

  test("a real test lists its writes first and is followed live; a pin then stands in for its step", async () => {
    const workflowId = await save(admin, chain(code('console.log("sample line")'), post(`${service.url}/hang`)));
    await go(`/workflows/${workflowId}`);
    await press("Test run");
    await press("Run for real…");
    await dialog().getByText(`POST ${service.url}/hang`).waitFor();
    await press("Run for real", dialog());
    await marked(3, "Running");
    await page.getByRole("list", { name: "Steps so far" }).getByText("sample line").waitFor();
    await expect.poll(() => service.sentTo("/hang")).toHaveLength(1);
    service.release();
    await marked(3, "Succeeded");

    await node(3).click();
    await press("Pin its last output");
    await press("Run from here");
    await marked(3, "Pinned");
    expect(service.sentTo("/hang")).toHaveLength(1);
  });

  test("a failed run explains itself, shows each iteration, and is retried and replayed", async () => {
    const loop = { key: "flow/repeater", params: { items: ["fine", "fail"] }, next: [] };
    const definition = chain({ ...loop, branches: [{ id: "each", next: [3] }] }, post(`${service.url}/{{ $item }}`));
    const { executionId } = await saveAndRun(admin, definition, { writeMode: "execute" });
    await go(`/runs/${executionId}`);
    await see("The other service answered with an error.");
    await marked(3, "Failed");
    await expectSound();
    await page.getByLabel("Iteration").selectOption("Item 1 of step 2");
    await marked(3, "Succeeded");

    await press("Retry from the failed step");
    await press("Retry", dialog());
    await see("The run that failed");
    await see("Failed at “3. Step 3”");
    await press("Replay on the draft");
    await see("The preview held back 2 writes");
    expect([service.sentTo("/fine").length, service.sentTo("/fail").length]).toEqual([1, 2]);
  });

  test("a run in a long wait says that it waits, and until when", async () => {
    const workflowId = await save(admin, chain({ key: "flow/wait", params: { seconds: 86_400 } }));
    await admin.rest("publish_workflow", { workflowId });
    const { executionId } = await admin.rest("run_flow", { flow_id: workflowId, input: {} });
    const { resumesAt } = await admin.rest("get_workflow_execution", { executionId });
    await go(`/workflows/${workflowId}/runs`);
    const status = page.getByRole("cell", { name: /^Waiting until/ });
    expect(await status.locator("time").getAttribute("datetime")).toBe(resumesAt);
    await go(`/runs/${executionId}`);
    await marked(2, "Waiting");
    expect(await page.getByRole("main").innerText()).not.toContain("Queued");
  });

  test("a retry asks before it resends a write that may have arrived", async () => {
    const hanging = chain({ ...post(`${service.url}/hang-once`), timeoutSeconds: 1 });
    await go(`/runs/${(await saveAndRun(admin, hanging, { writeMode: "execute" })).executionId}`);
    await press("Retry from the failed step");
    await press("Retry", dialog());
    await dialog().getByLabel("It did not arrive").check();
    expect(service.sentTo("/hang-once")).toHaveLength(1);
    await press("Retry", dialog());
    await expect.poll(() => service.sentTo("/hang-once")).toHaveLength(2);
    service.release();
  });

  test("what the workspace has is picked from a list, which says when it cannot be read", async () => {
    await admin.rest("create_data_store", { name: "customers" });
    await admin.rest("set_secret", { name: "TOKEN", value: "a sample secret", hosts: [service.host] });
    await admin.rest("set_integration", {
      name: "TOOLS",
      type: "mcp",
      url: `${service.url}/fail`,
      credential: "a-sample-token",
    });
    const called = await save(admin, { ...chain(), name: "Sample callee" });
    const agent = { key: "ai/agent", params: { prompt: "Go", tools: [{ name: "send", description: "Sends." }] } };
    const blank = (key) => ({ key });
    const definition = chain(blank("flow/subflow"), blank("store/get"), blank("mcp/call_tool"), agent, post("/"));
    const workflowId = await save(admin, definition);
    const choose = (name, label) => page.getByRole("combobox", { name, exact: true }).selectOption({ label });
    await go(`/workflows/${workflowId}#step-2`);
    await see("Fill in “Workflow”.");
    await press("Workflow: Choose…");
    await pick("Sample callee");
    await node(3).click();
    await choose("Store", "customers");
    await node(4).click();
    await choose("Integration", "TOOLS");
    await press("Browse");
    await dialog().getByRole("alert").getByText("500").waitFor();
    await page.keyboard.press("Escape");
    await node(5).click();
    await choose("Step", "6. Step 6");
    await node(6).click();
    await press("Insert a reference in URL");
    await pick("$secret.TOKEN");
    const saved = async () => (await admin.rest("get_workflow", { workflowId })).definition.steps.slice(1);
    await page.keyboard.press("Control+s");
    await expect
      .poll(saved)
      .toMatchObject([
        { params: { workflowId: called } },
        { params: { store: "customers" } },
        { params: { integration: "TOOLS" } },
        { params: { tools: [{ step: 6 }] }, next: [] },
        { params: { url: "/{{ $secret.TOKEN }}" } },
      ]);
  });

  test("Chat streams a reply, passes the history on, and says when nothing writes @.response", async () => {
    const requests = await provider.addModel(admin, [
      { text: "First answer" },
      { text: "Half of a ", ending: "hanging" },
    ]);
    const ask = { key: "ai/prompt", params: { prompt: "Before: {{ 1.history }} Now: {{ 1.message }}" } };
    const definition = { ...chain({ ...ask, saveAs: "response" }), name: "Sample chat" };
    definition.steps[0].key = "trigger/chat";
    const workflowId = await save(admin, definition);
    await go("/workflows");
    await follow("Chat with Sample chat");
    await field("Message").fill("First question");
    await press("Send");
    await see("Open the run");
    await field("Message").fill("Second question");
    await field("Message").press("Enter");
    await see("Half of a");
    expect(JSON.stringify(requests[1].body.messages)).toMatch(/First question.*First answer.*Now: Second question/);
    await press("Stop");
    await see("The run was cancelled");
    await expectSound();

    const mutations = [{ op: "update_step", stepNumber: 2, changes: { saveAs: null } }];
    await admin.rest("update_workflow", { workflowId, baseRevision: 1, mutations });
    await page.reload();
    await see("Nothing writes @.response");
  });
});
