import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { startGreenroom } from "../support/greenroom";
import { SAMPLE_KEY, startModelProvider } from "../support/model-provider";
import { chain, save } from "../support/workflows";

describe.skipIf(noBrowser)("Team settings → Models", () => {
  let greenroom, provider, browser;
  beforeAll(async () => {
    [provider, browser] = await Promise.all([startModelProvider(), launchBrowser()]);
    greenroom = await startGreenroom({ allowHosts: [provider.host] });
  });
  afterAll(async () => {
    await Promise.all([browser.close(), greenroom.stop()]);
    provider.close();
  });

  async function modelsPage({ teamId, people }, role) {
    const page = await signedIn(browser, greenroom.url, people[role], { reducedMotion: "reduce" });
    await page.goto(`/w/${teamId}/settings/models`);
    return page;
  }

  test("an admin adds a model, tests it, rotates its key, makes it the default and removes it", async () => {
    const workspace = greenroom.workspace();
    await provider.addModel(workspace.admin, [], { name: "first" });
    await save(workspace.admin, chain({ key: "ai/prompt", params: { prompt: "Hello" } }));
    const page = await modelsPage(workspace, "admin");
    const dialog = page.getByRole("dialog");
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const row = page.getByRole("row", { name: /^fast/ });
    async function choose(item) {
      await press("Actions for fast");
      await page.getByRole("menuitem", { name: item }).click();
    }
    async function testSays(text) {
      await press("Test fast");
      await press("Send test");
      await dialog.getByText(text).waitFor();
      await page.keyboard.press("Escape");
    }

    await press("Add model");
    await dialog.getByLabel("Name").fill("first");
    await dialog.getByLabel("Provider").selectOption("OpenAI-compatible");
    await dialog.getByLabel("Model ID").fill(provider.script([{ text: "OK" }]).modelId);
    await dialog.getByLabel("Address").fill(provider.baseUrl);
    await dialog.getByLabel("API key").fill("a-sample-key-that-is-wrong");
    await press("Save model");
    await dialog.getByText("There is a model named first already.").waitFor();
    expect(await accessibilityFaults(page, { everyRule: true })).toEqual([]);
    await dialog.getByLabel("Name").fill("fast");
    await press("Save model");
    await testSays("answered 401");

    await press("Edit fast");
    await dialog.getByLabel("Address").fill(`${provider.baseUrl}/other`);
    await press("Save model");
    await dialog.getByText("again when the address changes").waitFor();
    await dialog.getByLabel("Address").fill(provider.baseUrl);
    await dialog.getByLabel("New API key").fill(SAMPLE_KEY);
    await press("Save model");
    await testSays("It works");

    await choose("Make default");
    await press("Make default");
    await row.getByRole("link", { name: "Sample workflow" }).waitFor();
    await page.reload();
    await row.getByText("Default").waitFor();
    expect(await page.content()).not.toContain(SAMPLE_KEY);
    expect(await accessibilityFaults(page, { everyRule: true })).toEqual([]);

    await choose("Remove");
    await dialog.getByText("1 workflow will fail without it").waitFor();
    await press("Remove model");
    await page.getByText("No model is the default").waitFor();
    expect((await workspace.admin.rest("list_models")).items).toMatchObject([{ name: "first" }]);
  });

  test("a member is told that it is for admins", async () => {
    const page = await modelsPage(greenroom.workspace(), "member");
    await page.getByText("Only admins can manage models").waitFor();
    expect(await page.getByRole("button", { name: "Add model" }).count()).toBe(0);
  });
});
