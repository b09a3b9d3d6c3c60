import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pagesOf } from "@/lib/links";
import { launchBrowser, noBrowser, signedIn } from "../support/browser";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, post, save, saveAndRun } from "../support/workflows";

describe.skipIf(noBrowser)("in a browser", () => {
  let greenroom, service, browser, workspace, pages, page;
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const fill = (label, text) => page.getByRole("dialog").getByLabel(label, { exact: true }).fill(text);
  const sees = (text) => page.getByText(text).first().waitFor();
  async function submit(name) {
    await press(name);
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }

  beforeAll(async () => {
    service = await startService();
    [greenroom, browser] = await Promise.all([startGreenroom({ allowHosts: [service.host] }), launchBrowser()]);
    workspace = greenroom.workspace();
    pages = pagesOf(workspace.teamId);
    await workspace.admin.rest("update_safeguards", { billableRuns: true });
    page = await signedIn(browser, greenroom.url, workspace.people.admin);
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop(), service.close()]));

  test("an admin adds, rotates and removes a secret, and the next run obeys each", async () => {
    const client = await workspace.connect("build", { allowSecrets: true });
    const run = () => saveAndRun(client, chain(post(service.url, "{{ $secret.CRM_TOKEN }}")), { writeMode: "execute" });
    await page.goto(pages.secrets);
    await sees("No secrets yet");
    await press("Add secret");
    await fill("Name", "CRM_TOKEN");
    await fill("Value", "sample-value-one\n");
    // A stray click beside the sheet loses nothing.
    await page.mouse.click(300, 400);
    await fill("May be sent to", `${service.url}/v1`);
    await press("Save secret");
    await sees(`not a URL: write ${service.host}`);
    await fill("May be sent to", service.host);
    await submit("Save secret");
    await run();

    await press("Rotate CRM_TOKEN");
    await fill("New value", "sample-value\ntwo\n");
    await submit("Rotate secret");
    await run();
    expect(service.requests.map(({ body }) => body)).toEqual(["sample-value-one", "sample-value\ntwo\n"]);

    await page.reload();
    await press("Remove CRM_TOKEN");
    expect(await page.content()).not.toContain("sample-value");
    expect(await page.getByRole("dialog").innerText()).toMatch(/2 workflows will fail without it\s+Sample workflow/);
    await submit("Remove secret");
    await sees("No secrets yet");
    expect((await run()).failure.code).toBe("NOT_FOUND");
  });

  test("an admin makes a store, edits and finds its rows, and deletes it", async () => {
    const store = "Sample 100%25 / notes?";
    const rows = async () =>
      (await workspace.admin.rest("list_data_store_rows", { store })).items.map(({ key, value }) => [key, value]);
    await page.goto(pages.dataStores);
    await press("Add Data Store");
    await fill("Name", store);
    await submit("Create store");
    await workspace.admin.rest("put_data_store_row", { store, key: "b/1", value: "<b>text</b>" });
    await page.getByRole("link", { name: store }).click();
    await sees('"<b>text</b>"');

    await press("Add row");
    await fill("Key", "b/1");
    await fill("Value", "{plan: 1}");
    await press("Save row");
    await sees("This is not JSON");
    await fill("Value", '{"plan": 1, "id": 1234567890123456789}');
    await press("Save row");
    await sees("already a row with this key");
    await fill("Key", "a/1");
    await submit("Save row");
    await press("b/1");
    await fill("Value", "null");
    await submit("Save row");
    expect(await rows()).toEqual([
      ["a/1", { plan: 1, id: "1234567890123456789" }],
      ["b/1", null],
    ]);

    await page.getByLabel("Key starts with").fill("b");
    await page.getByRole("button", { name: "a/1", exact: true }).waitFor({ state: "detached" });
    await press("Delete b/1");
    await submit("Delete row");
    await sees("No rows match");
    expect(await rows()).toEqual([["a/1", { plan: 1, id: "1234567890123456789" }]]);

    await save(workspace.admin, chain({ key: "store/query", params: { store } }));
    await page.goto(pages.dataStores);
    await press(`Delete ${store}`);
    await sees("1 workflow will fail without it");
    await submit("Delete store");
    await sees("No Data Stores yet");
  });

  test("a member is told that these pages are for admins", async () => {
    page = await signedIn(browser, greenroom.url, workspace.people.member);
    for (const path of [pages.secrets, pages.dataStores, pages.dataStore("any")]) {
      await page.goto(path);
      await sees("Only admins can");
      expect(await page.getByRole("button", { name: /^Add/ }).count()).toBe(0);
    }
  });
});
