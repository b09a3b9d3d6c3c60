import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain, code, save } from "../support/workflows";

const taxed = (rate) => chain(code(`const tax = ${rate};\nreturn { total: 100 + tax };`));

describe.skipIf(noBrowser)("a quality review", () => {
  let greenroom, browser;
  beforeAll(async () => {
    [greenroom, browser] = await Promise.all([startGreenroom(), launchBrowser()]);
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop()]));

  /** Last week all passed. Today a client's revision went Live, and broke the workflow's case. */
  async function weekWithADrop() {
    const workspace = greenroom.workspace();
    const { admin, connect } = workspace;
    for (const daysAgo of [10, 3]) {
      const ranAt = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
      const report = '<testsuite name="Unit"><testcase name="adds" time="0.2"/></testsuite>';
      const headers = { "content-type": "application/xml" };
      expect((await admin.post(`/api/v1/results?source=ci&ranAt=${ranAt}`, report, headers)).status).toBe(200);
    }
    await admin.rest("update_safeguards", { publishGate: false });
    const workflowId = await save(admin, taxed(20));
    await admin.rest("create_test_case", {
      workflowId,
      name: "Adds the tax",
      input: {},
      expectedOutput: { total: 120 },
    });
    async function release() {
      await admin.rest("publish_workflow", { workflowId });
      await admin.rest("run_test_cases", { workflowId, ...freshKey() });
    }
    await release();
    await (await connect("build")).mcp("update_workflow", { workflowId, baseRevision: 1, definition: taxed(25) });
    await release();
    return workspace;
  }

  test("the first reports are uploaded from the empty page, which tells of one that is refused", async () => {
    const { teamId, people } = greenroom.workspace();
    const page = await signedIn(browser, greenroom.url, people.member);
    const file = (name, text) => ({ name, mimeType: "text/xml", buffer: Buffer.from(text) });
    const whole =
      '<testsuite name="Unit"><testcase name="adds"/><testcase name="pays"><failure/></testcase></testsuite>';
    await page.goto(`/w/${teamId}/trends`);
    await page.getByRole("button", { name: "Upload results" }).click();
    const sheet = page.getByRole("dialog", { name: "Upload results" });
    const upload = async (...files) => {
      await sheet.getByLabel("Drop JUnit XML").setInputFiles(files);
      await sheet.getByRole("button", { name: "Upload", exact: true }).click();
    };
    await sheet.getByLabel("Source").fill("ci");
    await upload(file("whole.xml", whole), file("cut.xml", whole.slice(0, -5)));
    await sheet.getByText("2 tests: 1 passed, 1 failed").waitFor();
    await sheet.getByText("The XML is cut off").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await upload(file("cut.xml", whole));
    await sheet.getByText("Uploaded before, so counted once.").waitFor();
    await sheet.getByRole("button", { name: "Done" }).click();
    await page.getByRole("link", { name: /^Pass rate 50%/ }).waitFor();
    await page.getByRole("button", { name: "Upload results" }).waitFor();
  }, 60_000);

  test("goes from the drop, to the revision behind it, to a decision that the next review opens with", async () => {
    const { teamId, people } = await weekWithADrop();
    const page = await signedIn(browser, greenroom.url, people.member);
    const errors = errorsOn(page);
    const dialog = (name) => page.getByRole("dialog", { name });
    const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
    const see = (text, within = page) => within.getByText(text).first().waitFor();
    const scan = async () => expect(await accessibilityFaults(page)).toEqual([]);
    async function startReview(title) {
      await press("Start a review");
      await page.getByLabel("Title").fill(title);
      await press("Freeze and open");
      await page.getByRole("heading", { level: 1, name: title }).waitFor();
    }

    await page.goto(`/w/${teamId}/trends?days=7`);
    await see("Down 33.3 points from 100%");
    await page.getByRole("table", { name: "Failures by cause" }).waitFor();
    await scan();
    await press("Workflow: Any workflow");
    await page.getByRole("option", { name: "Sample workflow" }).waitFor();
    await scan();
    await page.keyboard.type("ple work");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: /^Pass rate 50%/ }).waitFor();
    await page.reload();
    await page.getByRole("table", { name: "Most failures" }).waitFor();
    await press("Workflow: Sample workflow");
    await page.getByRole("option", { name: "Any workflow" }).click();
    await see("Down 33.3 points from 100%");

    // The lower half follows a change, and after Back it is there without an answer from the server.
    const worst = page.getByRole("table", { name: "Most failures" });
    await press("Actions for Adds the tax", worst);
    await page.getByRole("menuitem", { name: "Set owner" }).click();
    await page.getByLabel("Owner", { exact: true }).fill("Payments");
    await press("Save");
    await see("Payments", worst);
    await worst.locator("button:focus").waitFor();
    await worst.getByRole("link", { name: "Adds the tax" }).click();
    await page.getByRole("heading", { level: 1, name: "Adds the tax" }).waitFor();
    await page.route("/api/read", () => undefined);
    await page.goBack();
    await see("Payments", worst);
    await page.unrouteAll();
    await page.reload();

    await page.locator("[data-mark]").click();
    await page.getByRole("link", { name: "Published revision 2 of Sample workflow" }).waitFor();
    await page.goBack();
    await page.getByRole("region", { name: "Results by day" }).getByRole("link", { name: "Table" }).click();
    const days = page.getByRole("table", { name: "Results by day" });
    await days.waitFor();
    // Two days with results, and five gaps rather than zeros.
    expect(await days.locator("td[data-label=Failed]").allTextContents()).toEqual(["1", "–", "–", "0", "–", "–", "–"]);
    await days.locator("td[data-label=Failed] a").click();
    await page.getByRole("table", { name: "Results", exact: true }).getByRole("link", { name: "Adds the tax" }).click();
    await see("const tax = 25;");
    await press("Quarantine");
    await page.getByLabel("Reason").fill("The rate is disputed");
    await page.getByLabel("Owner").fill("Billing");
    await press("Quarantine", dialog("Quarantine this test"));
    await see("for Billing to mend");
    await scan();

    await page.goto(`/w/${teamId}/trends/reviews`);
    await startReview("First week");
    await page.getByRole("link", { name: "Present" }).click();
    await see("Down 33.3 points from 100%", dialog("First week"));
    await page.keyboard.press("ArrowRight");
    await press("See why Adds the tax fails");
    const why = dialog("Adds the tax");
    for (const text of [
      "Revision 2 of Sample workflow",
      "through Sample build client",
      "const tax = 20;",
      "const tax = 25;",
    ])
      await see(text, why);
    await scan();
    await press("Record a decision", why);
    await page.getByLabel("Decision", { exact: true }).fill("Put the tax back to 20");
    await page.keyboard.press("ArrowRight");
    await page.getByLabel("Owner", { exact: true }).fill("Billing");
    await press("Record");
    await dialog("Record a decision").waitFor({ state: "detached" });
    await press("Close", why);
    await why.waitFor({ state: "detached" });
    expect(page.url()).toMatch(/present\?slide=2$/);
    await page.keyboard.press("End");
    await page.getByRole("row", { name: /Put the tax back to 20 Billing .* Open Failing/ }).waitFor();
    await press("Stop presenting");

    await page.getByRole("link", { name: "Reviews", exact: true }).click();
    await startReview("Second week");
    expect(await page.getByRole("heading", { level: 2 }).first().textContent()).toBe("Earlier decisions");
    await press("Update: Put the tax back to 20");
    await page.getByLabel("Done").check();
    await press("Save");
    await see("1 of 1 done");
    await scan();
    await page.emulateMedia({ media: "print" });
    expect(await page.getByRole("button").or(page.getByRole("navigation")).count()).toBe(0);
    expect(errors).toEqual([]);
  }, 90_000);
});
