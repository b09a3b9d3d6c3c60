import { readFile } from "node:fs/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pagesOf } from "@/lib/links";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { startModelProvider } from "../support/model-provider";
import { refunds } from "../support/refunds";
import { startService } from "../support/service";
import { chain, post, save, set } from "../support/workflows";

const REFUND = { order: 7, note: "Damaged", lines: [{ amount: 400 }, { amount: 300 }] };
const REVIEW = {
  key: "human/review",
  params: { title: "Refund order 7?", fields: [{ name: "amount", label: "Amount", type: "number" }] },
};

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const row = (page, name) => page.getByRole("listitem", { name, exact: true });
const shows = (scope, text) => scope.getByText(text, { exact: true }).first().waitFor();
const mismatches = (scope) =>
  scope.locator("tbody tr").evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.innerText)));

describe.skipIf(noBrowser)("a workflow's test cases", () => {
  let greenroom, service, provider, browser;
  beforeAll(async () => {
    [service, provider] = await Promise.all([startService(), startModelProvider()]);
    const allowHosts = [service.host, provider.host];
    [greenroom, browser] = await Promise.all([startGreenroom({ allowHosts }), launchBrowser()]);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), greenroom.stop()]);
    service.close();
    provider.close();
  });

  async function start(definition, role = "member") {
    const team = greenroom.workspace();
    const workflowId = await save(team.admin, definition);
    const page = await signedIn(browser, greenroom.url, team.people[role], { reducedMotion: "reduce" });
    const pages = pagesOf(team.teamId);
    const addCase = async (name, spec = {}) =>
      (await team.admin.rest("create_test_case", { workflowId, name, ...spec })).id;
    const sheet = page.getByRole("dialog");
    return {
      ...team,
      workflowId,
      page,
      pages,
      sheet,
      addCase,
      list: pages.workflowCases(workflowId),
      errors: errorsOn(page),
    };
  }

  test("a run saved as a case catches a break made over MCP, and blocks publishing until it is fixed", async () => {
    const good = { ...refunds(service.url), output: { total: "{{ 2.total }}" } };
    const { workflowId, page, pages, sheet, list, connect, admin, errors } = await start(good);
    const client = await connect("full");
    await page.goto(list);
    await shows(page, "No cases yet");
    expect(await accessibilityFaults(page)).toEqual([]);

    const run = await client.mcp("run_workflow_test", {
      workflowId,
      writeMode: "preview",
      mockTriggerData: REFUND,
      ...freshKey(),
    });
    await page.goto(pages.run(run.executionId));
    await button(page, "Save as case").click();
    const saved = page.getByRole("list", { name: "Cases" });
    await shows(saved, "Not run");
    await button(page, "Run all").click();
    await shows(saved, "Passed");
    await shows(page.getByRole("listitem").filter({ hasText: "4. Tell finance" }), "Only simulated");
    await shows(page.getByRole("listitem").filter({ hasText: "6. Paid" }), "Not reached");

    const broken = JSON.parse(JSON.stringify(good).replace("sum + line.amount", "line.amount"));
    await client.mcp("update_workflow", { workflowId, baseRevision: 1, definition: broken });
    await page.reload();
    await saved.getByText("workflow changed since").waitFor();
    await button(page, "Run all").click();
    await shows(saved, "Failed");
    expect(await mismatches(saved)).toContainEqual(["Output total", "700", "300"]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await expect(client.mcp("publish_workflow", { workflowId })).rejects.toMatchObject({ code: "PUBLISH_BLOCKED" });
    await page.getByRole("button", { name: /^Publish/ }).click();
    await sheet.getByRole("link", { name: /^Run of/ }).waitFor();
    expect(await button(sheet, "Publish revision 2").isDisabled()).toBe(true);
    await button(sheet, "Cancel").click();

    await client.mcp("update_workflow", { workflowId, baseRevision: 2, definition: good });
    await button(page, "Run all").click();
    await shows(page, "1 of 1 case passed on revision 3.");
    await page.getByText("Revision 3, changed").waitFor();
    await page.getByRole("button", { name: /^Publish/ }).click();
    await button(sheet, "Publish revision 3").click();
    await shows(page, "Revision 3 is Live");
    expect((await admin.rest("get_workflow", { workflowId })).liveRevision).toBe(3);

    await button(page, "Report").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("menuitem", { name: "JUnit XML" }).click(),
    ]);
    expect(await readFile(await download.path(), "utf8")).toMatch(/<testcase[^>]*Run of/);
    expect([service.sentTo("/orders/7"), errors]).toEqual([[], []]);
  });

  test("the editor builds a case from forms, and a viewer can only read it", async () => {
    const { page, sheet, list, admin, people, errors } = await start(refunds(service.url));
    await page.goto(list);
    await page.getByRole("link", { name: "Add case" }).click();
    await sheet.getByLabel("Name").fill("Large");
    await sheet.getByLabel("Input", { exact: true }).fill("{ order");
    await sheet.getByText("This is not JSON yet.").waitFor();
    await button(sheet, "Save case").click();
    await sheet.getByLabel("Input", { exact: true }).fill(JSON.stringify(REFUND));
    await sheet.getByRole("radio", { name: "Contains" }).check();
    await sheet.getByLabel("Expected output").fill("{}");
    await sheet.getByLabel("Ignored paths").fill("at");
    await sheet.getByLabel("The run must fail").check();
    await sheet.getByLabel("The run must fail").uncheck();
    await button(sheet, "Add mock").click();
    await sheet.getByLabel("Output", { exact: true }).fill('{ "status": 200, "id": 1234567890123456789 }');
    await button(sheet, "Add route check").click();
    await sheet.getByLabel("Step or branch").selectOption({ label: "3. Large? → Small" });
    await button(sheet, "Add write check").click();
    await sheet.getByLabel("Check a field").selectOption("method");
    await sheet.getByLabel("Where “method” is").fill("PUT");
    await shows(sheet, 'Exactly 1 write from 4. Tell finance, where method is "PUT".');
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(sheet, "Save case").click();
    await button(page, "Run Large").click();
    await shows(row(page, "Large"), "Failed");
    expect(await mismatches(row(page, "Large"))).toEqual([
      ["3. Large? → Small", "Taken", "Not taken"],
      ["Writes from 4. Tell finance", "1 matching write", "0 matching writes"],
      ["Writes from 4. Tell finance method", '"PUT"', '"POST"'],
    ]);
    const [{ id: caseId }] = (await admin.rest("get_test_cases")).items;
    expect((await admin.rest("get_test_case", { caseId })).spec.mocks[0].output.id).toBe("1234567890123456789");

    const viewer = await signedIn(browser, greenroom.url, people.viewer);
    await viewer.goto(list);
    await shows(row(viewer, "Large"), "Failed");
    const buttons = viewer.getByRole("region", { name: "Test cases" }).getByRole("button");
    expect(await buttons.allInnerTexts()).toEqual(["Report"]);
    await viewer.getByRole("link", { name: "Large", exact: true }).click();
    expect(await viewer.getByRole("dialog").getByLabel("Name").isDisabled()).toBe(true);
    expect(await viewer.getByRole("dialog").getByRole("button").count()).toBe(1);

    await button(page, "Accept as expected").click();
    await button(sheet, "Accept").click();
    await page.getByText("case changed since").waitFor();
    await button(page, "Run Large").click();
    await shows(row(page, "Large"), "Passed");
    expect((await admin.rest("get_test_case", { caseId: 1 })).spec).toMatchObject({
      input: REFUND,
      assertionMode: "contains",
      ignorePaths: ["at"],
      mocks: [{ stepNumber: 4, output: { status: 200 } }],
      expectedRoute: [{ stepNumber: 3, branchId: "small", taken: false }],
      expectedWrites: [{ stepNumber: 4, count: 1, params: { method: "POST" } }],
    });

    await button(page, "Actions for Large").click();
    await page.getByRole("menuitem", { name: "Duplicate" }).click();
    await button(page, "Actions for Large (copy)").click();
    await page.getByRole("menuitem", { name: "Delete" }).click();
    await button(sheet, "Delete case").click();
    await shows(page, "1 of 1 case passed on revision 1.");
    await page.getByLabel("Search cases").fill("copy");
    await shows(page, "No cases match");
    expect(errors).toEqual([]);
  });

  test("an edit changes only what was edited", async () => {
    const { workflowId, page, pages, sheet, admin, addCase } = await start(chain(post(service.url), REVIEW));
    const caseId = await addCase("Retried", {
      input: JSON.parse('{ "__proto__": { "kept": true } }'),
      expectedOutput: { unused: true },
      assertionMode: "none",
      now: "2030-01-31T09:00:00Z",
      mocks: [
        { stepNumber: 2, attempt: 3, output: "removed" },
        { stepNumber: 2, attempt: 1, error: { code: "HTTP_ERROR", message: "Busy" } },
        { stepNumber: 2, attempt: 2, output: "before" },
      ],
      expectedWrites: [{ stepNumber: 2, key: "http/request", count: 2, params: { body: { sample: true } } }],
    });
    const specNow = async () => (await admin.rest("get_test_case", { caseId })).spec;
    const before = await specNow();
    await page.goto(pages.workflowCase(workflowId, caseId));
    await button(sheet.getByRole("group", { name: "Mock 1" }), "Remove").click();
    expect(await sheet.getByLabel("Output", { exact: true }).inputValue()).toBe('"before"');
    await sheet.getByLabel("Output", { exact: true }).fill('"after"');
    await sheet.getByLabel("How many").fill("1");
    await button(sheet, "Add answer").click();
    await sheet.getByLabel("Amount").fill("12.5");
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await button(sheet, "Cancel").click();
    await asked;
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(sheet, "Save case").click();
    await shows(page, "Case saved");
    expect(await specNow()).toEqual({
      ...before,
      mocks: [before.mocks[1], { ...before.mocks[2], output: "after" }],
      expectedWrites: [{ ...before.expectedWrites[0], count: 1 }],
      reviews: [{ stepNumber: 3, decision: "approved", values: { amount: 12.5 } }],
    });
  });

  test("a case that executes asks first, is answered in the list, and can be cancelled", async () => {
    const { page, sheet, list, admin, addCase, errors } = await start(
      chain(REVIEW, post(`${service.url}/paid`, "{{ 2.values }}")),
    );
    await admin.rest("update_safeguards", { billableRuns: true });
    await addCase("Real", { writeMode: "execute", description: "Pays the sample order." });
    await addCase("Unscripted");
    await page.goto(list);
    await button(page, "Run all").click();
    await shows(sheet, "Run 1 case for real?");
    await button(sheet, "Only previews").click();
    await shows(row(page, "Unscripted"), "Incomplete");
    await row(page, "Unscripted").getByText("scripted answer").waitFor();
    await shows(row(page, "Real"), "Not run");

    await button(page, "Run all").click();
    await button(sheet, "Run for real").click();
    await shows(page, "Waiting for a person: 1 of 2 done");
    await row(page, "Real").getByLabel("Amount").fill("40");
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(service.sentTo("/paid")).toEqual([]);
    await button(page, "Approve").click();
    await shows(row(page, "Real"), "Passed");

    await button(page, "Run Real").click();
    await button(sheet, "Run for real").click();
    await shows(page, "Waiting for a person: 0 of 1 done");
    await button(page, "Cancel").click();
    await button(sheet, "Stop the cases").click();
    await shows(row(page, "Real"), "Incomplete");
    expect([service.sentTo("/paid").map(({ body }) => JSON.parse(body)), errors]).toEqual([[{ amount: 40 }], []]);
  });

  test("Generate with AI says how to add a model, then saves the ticked proposals as edited", async () => {
    const { workflowId, page, sheet, list, admin, errors } = await start(
      chain(set({ plan: "{{ 1.body.plan }}" })),
      "admin",
    );
    await page.goto(list);
    await button(page, "Generate with AI").click();
    await sheet.getByRole("link", { name: "Add a model" }).waitFor();

    const cases = ["free", "team", "pro"].map((plan) => ({
      name: `The ${plan} plan`,
      input: { plan },
      expectedOutput: { plan },
    }));
    await provider.addModel(admin, [{ text: JSON.stringify({ cases }) }]);
    await page.reload();
    await button(page, "Generate with AI").click();
    await button(sheet, "Propose cases").click();
    await sheet.getByRole("checkbox", { name: "The team plan" }).uncheck();
    await button(sheet, "Edit The pro plan").click();
    await sheet.getByLabel("Name").fill("Edited");
    await button(sheet, "Keep changes").click();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(sheet, "Save 2 cases").click();
    await button(page, "Run all").click();
    await shows(page, "2 of 2 cases passed on revision 1.");
    expect((await admin.rest("get_test_cases", { workflowId })).items).toMatchObject([
      { name: "The free plan", assertionMode: "contains" },
      { name: "Edited", assertionMode: "contains" },
    ]);
    expect(errors).toEqual([]);
  });
});
