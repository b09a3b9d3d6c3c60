import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { builderOn } from "../support/builder";
import { startGreenroom } from "../support/greenroom";
import { chain, code, save, set } from "../support/workflows";

const taxed = (rate, ...more) => chain(code(`const tax = ${rate};\nreturn { total: 100 + tax };`), ...more);

describe.skipIf(noBrowser)("a workflow's revisions", () => {
  let greenroom, browser;
  beforeAll(async () => {
    [greenroom, browser] = await Promise.all([startGreenroom(), launchBrowser()]);
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop()]));

  test("an admin labels, compares, restores, publishes, overrides the gate and rolls back", async () => {
    const { teamId, admin, connect, people } = greenroom.workspace();
    const builder = await connect("build");
    const workflowId = await save(builder, taxed(20));
    const edit = (baseRevision, definition) => builder.mcp("update_workflow", { workflowId, baseRevision, definition });
    const state = () => admin.rest("get_workflow", { workflowId });
    await edit(1, taxed(25, set({ note: "<b>sample</b>" })));

    const page = await signedIn(browser, greenroom.url, people.admin);
    const dialog = page.getByRole("dialog");
    const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
    const see = (text, within = page) => within.getByText(text).first().waitFor();
    const scan = async () => expect(await accessibilityFaults(page, { everyRule: true })).toEqual([]);
    async function choose(menu, name) {
      await press(menu);
      await page.getByRole("menuitem", { name }).click();
    }
    async function confirm(name) {
      await press(name, dialog);
      await dialog.waitFor({ state: "detached" });
    }

    await page.goto(`/w/${teamId}/workflows/${workflowId}`);
    await page.getByRole("link", { name: "Revisions" }).click();
    await see("1 step added, 1 step changed");
    await see("const tax = 25;");
    await see("<b>sample</b>");
    await see("Sample build client");
    await scan();

    await choose("Actions for revision 1", "Label");
    await dialog.getByLabel("Label").fill("Known good");
    await confirm("Save");
    await see("Known good", page.getByRole("table"));
    await choose("Actions for revision 1", "Restore");
    await confirm("Restore");
    await press("From: From the one before");
    await builderOn(page).pick("Known good");
    await see("Revisions 1 and 3 are the same");
    expect(page.url()).toContain("from=1");

    // A save that arrives while the dialog is open is not what gets published.
    await press("Publish");
    await see("Untested", dialog);
    await edit(3, taxed(30));
    await confirm("Publish revision 3");
    expect(await state()).toMatchObject({ revision: 4, liveRevision: 3 });

    const addCase = (name) => admin.rest("create_test_case", { workflowId, name, expectedOutput: { total: 120 } });
    await addCase("Adds the tax");
    await admin.rest("delete_test_case", { caseId: (await addCase("Rounds the total")).id });
    await press("Publish");
    await see("Blocked: 1 of 1 case did not pass", dialog);
    await dialog.getByRole("link", { name: "Adds the tax" }).waitFor();
    await see("Rounds the total: deleted", dialog);
    await press("Override and publish", dialog);
    await dialog.getByLabel("Reason to override").and(page.locator(":invalid:focus")).fill("The rate changed today");
    await scan();
    await confirm("Override and publish");
    expect((await admin.rest("get_publish_gate", { workflowId })).live).toMatchObject({
      revision: 4,
      overrideReason: "The rate changed today",
    });

    await press("Roll back Live to revision 3");
    await see("Revision 3 is Live", page.locator("header"));
    expect(await state()).toMatchObject({ revision: 4, liveRevision: 3 });

    const caller = await save(admin, chain({ key: "flow/subflow", params: { workflowId } }));
    const { id: caseId } = await admin.rest("create_test_case", { name: "Sample case", workflowId: caller });
    const suite = await admin.rest("create_test_suite", { name: "S", test_type: "WORKFLOW", test_case_ids: [caseId] });
    const devices = [{ browser: "server", suite_ids: [suite.id] }];
    await admin.rest("create_test_plan", { name: "Nightly", devices, schedule: { every: "1d" } });
    await edit(4, taxed(30));
    await choose("More actions", "Unpublish");
    await confirm("Unpublish");
    await see(/“Nightly” .* is now disarmed/);
    await press("Dismiss");
    await choose("More actions", "Make private");
    await confirm("Make private");
    expect(await state()).toMatchObject({ liveRevision: null, private: true });
    await choose("More actions", "Delete");
    await confirm("Delete");
    await page.waitForURL(/workflows$/);
    await expect(state()).rejects.toMatchObject({ code: "NOT_FOUND" });
  }, 90_000);

  test("a member cannot override the gate or hide another's workflow, and a viewer only reads", async () => {
    const { teamId, admin, people } = greenroom.workspace();
    const workflowId = await save(admin, taxed(20));
    await admin.rest("create_test_case", { workflowId, name: "Adds the tax" });
    async function open(person) {
      const page = await signedIn(browser, greenroom.url, person);
      await page.goto(`/w/${teamId}/workflows/${workflowId}/revisions?from=junk`);
      await page.getByText("Revision 1 is the first").waitFor();
      return page;
    }
    async function choices(page, name) {
      await page.getByRole("button", { name }).click();
      await page.getByRole("menu").waitFor();
      return page.getByRole("menuitem").allInnerTexts();
    }

    const page = await open(people.member);
    expect(await choices(page, "More actions")).toEqual(["Delete"]);
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Publish" }).click();
    await page.getByText("ask an admin to override").waitFor();
    expect(await page.getByRole("button", { name: "Publish revision 1" }).isDisabled()).toBe(true);
    await page.getByRole("link", { name: "Adds the tax" }).click();
    await page.waitForURL(/cases\?case=\d+/);
    expect(await choices(await open(people.viewer), "Actions for revision 1")).toEqual(["See its steps"]);
  }, 60_000);
});
