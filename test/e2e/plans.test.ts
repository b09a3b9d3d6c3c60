import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pagesOf } from "@/lib/links";
import { SHOP, startSite } from "../browser/site";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { startGreenroom } from "../support/greenroom";

describe.skipIf(noBrowser)("in a browser", () => {
  let greenroom, site, browser, workspace, pages, page, errors;
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const follow = (name) => page.getByRole("link", { name, exact: true }).click();
  const pick = (name) => page.getByRole("menuitem", { name, exact: true }).click();
  const group = (name) => page.getByRole("group", { name, exact: true });
  const field = (label, within = page) => within.getByLabel(label, { exact: true });
  const heading = (name) => page.getByRole("heading", { name, exact: true }).waitFor();
  const sees = (text) => page.getByText(text).first().waitFor();
  const expectAccessible = async () => expect(await accessibilityFaults(page)).toEqual([]);

  beforeAll(async () => {
    site = await startSite(SHOP);
    [greenroom, browser] = await Promise.all([startGreenroom({ allowHosts: [site.host] }), launchBrowser()]);
    workspace = greenroom.workspace();
    pages = pagesOf(workspace.teamId);
    page = await signedIn(browser, greenroom.url, workspace.people.admin, { reducedMotion: "reduce" });
    errors = errorsOn(page);
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop(), site.close()]));

  test("a case, a suite and a plan are made and run, and the grid opens a failure's screenshot", async () => {
    await follow("Tests");
    await press("Add case");
    await pick("Browser");
    await field("Name").fill("Shows the sale");
    await field("Address or path").fill("/");
    await press("Add check");
    await field("Text", group("Step 2")).fill("Sale");
    await press("Add step");
    await field("Action", group("Step 3")).selectOption({ label: "Fill" });
    await field("Label", group("Step 3")).fill("Name");
    await field("With", group("Step 3")).fill("{{ @.variables.who }}");
    await press("Move up", group("Step 3"));
    await press("Save case");
    await heading("Shows the sale");
    await expectAccessible();

    await page.goto(pages.testSuites);
    await follow("Add suite");
    await field("Name").fill("Shop");
    await field("Shows the sale").check();
    await expectAccessible();
    await press("Save suite");
    await sees("1 case");

    await follow("Plans");
    await follow("Add plan");
    await field("Name").fill("Nightly");
    await field("Run on").selectOption("chromium");
    await field("Shop").check();
    await field("Base URL").fill(site.url);
    await field("Element timeout").fill("2");
    await press("Add to Variables");
    await field("Name 1 in Variables").fill("who");
    await field("who").fill("Ada");
    await press("Save plan");
    await heading("Nightly");
    await expectAccessible();
    await press("Run");
    expect(site.requests).toEqual([]);
    await press("Run plan");

    await page.getByRole("link", { name: /^Shows the sale on chromium: Failed/ }).click();
    const picture = page.getByRole("img", { name: "The page at step 3" });
    await picture.waitFor();
    expect(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBeGreaterThan(600);
    const evidence = await page.getByRole("dialog").innerText();
    for (const text of [
      "Fill the field “Name” with “Ada”",
      "Sample warning",
      `GET ${site.url}/stock`,
      "Download trace",
    ])
      expect(evidence).toContain(text);
    await expectAccessible();
    await press("Close");

    site.pages["/"] += "<p>Sale</p>";
    await press("Rerun failed");
    await press("Run again");
    await page.getByRole("link", { name: /^Shows the sale on chromium: Passed/ }).waitFor();
    await expectAccessible();

    await page.goto(pages.results);
    await page.locator(`a[href="${pages.planExecution(1)}"]`).waitFor();
    expect(errors).toEqual([]);
  }, 120_000);

  test("an editor asks before it loses edits, and only then", async () => {
    const asked = [];
    const refuse = (dialog) => (asked.push(dialog.type()), dialog.dismiss());
    page.on("dialog", refuse);
    for (const [add, editor] of [
      [async () => (await press("Add case"), pick("API")), /cases\/new/],
      [async () => (await follow("Plans"), follow("Nightly")), /plans\/1/],
    ]) {
      await follow("Runs");
      await heading("Runs");
      await follow("Tests");
      await add();
      await page.waitForURL(editor);
      const saved = await field("Name").inputValue();
      await field("Name").fill("Edited");
      await follow("Runs");
      await page.evaluate(() => history.back());
      await expect.poll(() => asked).toEqual(["confirm", "confirm"]);
      expect([page.url(), await field("Name").inputValue()]).toEqual([expect.stringMatching(editor), "Edited"]);
      asked.length = 0;
      await field("Name").fill(saved);
    }
    await field("Name").fill("Every night");
    await press("Save plan");
    await heading("Every night");
    await follow("Runs");
    await heading("Runs");
    expect(asked).toEqual([]);
    page.off("dialog", refuse);
  });

  test("an API case is written without JSON, and runs by itself", async () => {
    await page.goto(`${pages.testCase("new")}?type=API_TESTCASE`);
    await field("Name").fill("Posts an order");
    await field("Method").selectOption({ label: "POST" });
    await field("Address or path").fill("/help");
    await press("Add to request");
    await pick("Body");
    await press("Text: change the kind of Body");
    await pick("Fields");
    await press("Add to Body");
    await field("Name 1 in Body").fill("qty");
    await field("qty").fill("2");
    await press("Add assertion");
    await pick("Status");
    await field("Status").fill("201");
    await press("Save case");
    await heading("Posts an order");
    await expectAccessible();
    await press("Run");
    await field("Base URL").fill(site.url);
    await press("Run case");
    await page.getByRole("link", { name: /^Posts an order on server: Failed/ }).click();
    await page.getByRole("group", { name: "Answer" }).waitFor();
    expect(await page.getByRole("dialog").innerText()).toMatch(/Expected\s+201\s+Actual\s+200/);
    expect(site.requests).toContain('POST /help {"qty":2}');
    expect(errors).toEqual([]);
  }, 60_000);
});
