import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { builderOn } from "../support/builder";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, code, post, save, saveAndRun, set } from "../support/workflows";

describe.skipIf(noBrowser)("the dashboard", { timeout: 90_000 }, () => {
  let greenroom, service, browser;
  beforeAll(async () => {
    [service, browser] = await Promise.all([startService(), launchBrowser()]);
    greenroom = await startGreenroom({ allowHosts: [service.host] });
  });
  afterAll(async () => {
    await Promise.all([browser.close(), greenroom.stop()]);
    service.close();
  });

  async function visit(role) {
    const workspace = greenroom.workspace();
    const page = await signedIn(browser, greenroom.url, workspace.people[role], { reducedMotion: "reduce" });
    const go = (path) => page.goto(`/w/${workspace.teamId}${path}`);
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    return { ...workspace, page, go, press, dialog: page.getByRole("dialog") };
  }

  test("sign-in refuses a wrong password, then leads only to a page of ours", async () => {
    const { teamId, people } = greenroom.workspace();
    const page = await (await browser.newContext({ baseURL: greenroom.url })).newPage();
    async function submit(password) {
      await page.getByLabel("Password", { exact: true }).fill(password);
      await page.keyboard.press("Enter");
    }
    await page.goto(`/w/${teamId}/runs?status=failed`);
    await page.getByLabel("Email").fill(people.member.email);
    await submit("not the right password");
    await page.getByText("do not match").waitFor();
    await submit(people.member.password);
    await page.waitForURL(`/w/${teamId}/runs?status=failed`);

    for (const next of [service.url, `//${service.host}`, `/\\${service.host}`, `/\t/${service.host}`]) {
      await page.goto(`/sign-in?next=${encodeURIComponent(next)}`);
      expect(page.url()).toBe(`${greenroom.url}/w/${teamId}`);
    }
    await page.getByRole("button", { name: /Sample member/ }).click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await page.waitForURL("/sign-in");
    await page.goto(`/w/${teamId}`);
    expect(page.url()).toContain("/sign-in");
  });

  test("another workspace's pages are not found, under its address or under one's own", async () => {
    const other = greenroom.workspace();
    const { executionId, workflowId } = await saveAndRun(other.admin, chain(set({ sample: true })));
    const { page, go } = await visit("owner");
    expect((await page.goto(`/w/${other.teamId}/runs/${executionId}`)).status()).toBe(404);
    for (const path of [`/runs/${executionId}`, `/workflows/${workflowId}`, "/runs/not-an-id"]) {
      await go(path);
      await page.getByRole("heading", { name: "Page not found" }).waitFor();
      expect(await page.content()).not.toContain("Sample workflow");
    }
  });

  test("a viewer is offered no admin page, and is told so on reaching one", async () => {
    const { page, go } = await visit("viewer");
    expect(await page.getByRole("link", { name: "Activity" }).count()).toBe(0);
    for (const path of ["/activity", "/settings/mcp"]) {
      await go(path);
      await page.getByText("Only admins can").waitFor();
      expect(await page.getByRole("link", { name: "MCP" }).count()).toBe(0);
      expect(await page.content()).not.toContain("Sample owner");
    }
    await go("/account/mcp");
    await page.getByRole("button", { name: "Revoke Sample viewer token" }).waitFor();
    expect(await page.getByRole("button", { name: /New token|Change permissions/ }).count()).toBe(0);
  });

  test("an admin's changes hold from a client's next call, and show in Activity", async () => {
    const { page, go, press, dialog, admin, connect } = await visit("admin");
    const client = await connect("build");
    const send = () => saveAndRun(client, chain(post(`${service.url}/allowed`)), { writeMode: "execute" });
    await save(admin, { ...chain(), name: "Sample listed" });
    await go("/settings/mcp");
    await page.getByRole("switch", { name: "Billable runs" }).click();
    await dialog.waitFor();
    await expect(send()).rejects.toMatchObject({ code: "MCP_PAUSED" });
    await press("Turn on");
    await page.getByRole("switch", { checked: true }).waitFor();
    expect((await send()).status).toBe("succeeded");

    await page.getByLabel("Concurrent runs").fill("0");
    await press("Save safeguards");
    await page.locator("[name=maxConcurrentRuns][aria-invalid]:focus").waitFor();
    await page.getByLabel("Concurrent runs").fill("7");
    await press("Save safeguards");
    await page.getByText("Safeguards saved").waitFor();

    await press("Change permissions of Sample build client");
    await dialog.getByRole("radio", { name: "Read only" }).check();
    await dialog.getByRole("radio", { name: "Only those that I choose" }).check();
    await dialog.getByRole("checkbox", { name: "Sample listed" }).check();
    expect(await accessibilityFaults(page)).toEqual([]);
    await press("Save permissions");
    await page.getByRole("row", { name: /Sample build client.*Read only.*1 workflow/ }).waitFor();
    await expect(send()).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
    expect((await client.rest("list_workflows")).items).toMatchObject([{ name: "Sample listed" }]);

    await press("Revoke Sample build client");
    await press("Revoke connection");
    await page.getByText("Connection revoked").waitFor();
    await expect(send()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });

    await go("/activity");
    await page.getByLabel("Action").selectOption("safeguards.updated");
    await expect.poll(() => page.getByRole("row").count()).toBe(3);
    await press("Sample admin changed the safeguard Concurrent runs");
    await dialog.getByRole("row", { name: "Concurrent runs 20 7" }).waitFor();
    await page.keyboard.press("Escape");
    await page.getByLabel("Outcome").selectOption("refused");
    await page.getByText("No entries match").waitFor();
  });

  test("what lies past the first page of a list can be chosen, and is shown by its name", async () => {
    const { page, go, press, dialog, admin, people } = await visit("admin");
    const { pick } = builderOn(page);
    const { workflowId } = await saveAndRun(admin, { ...chain(), name: "Sample oldest" });
    await Promise.all(Array.from({ length: 50 }, () => save(admin, chain())));
    await saveAndRun(admin, chain());
    await admin.rest("update_connection", { connectionId: people.member.connectionId, workflowIds: [workflowId] });

    await go("/runs");
    await press("Workflow: Any workflow");
    await dialog.getByText("Search to find more.").waitFor();
    await pick("Sample oldest");
    await expect.poll(() => page.getByRole("table").getByRole("link").allInnerTexts()).toEqual(["Sample oldest"]);
    await press("Connection: Any connection");
    await pick("member token");
    await page.getByText("No runs match").waitFor();

    await go("/activity?action=connections.updated");
    await page.getByRole("table").getByRole("button").click();
    await dialog.getByRole("row", { name: "All workflows Sample oldest" }).waitFor();
    await go("/settings/mcp");
    await press("Change permissions of Sample member token");
    await dialog.getByRole("checkbox", { name: "Sample oldest", checked: true }).waitFor();

    const found = async (tool, input) => (await admin.rest(tool, input)).items;
    expect(await found("list_members", { search: "SAMPLE VIEWER" })).toMatchObject([{ role: "viewer" }]);
    expect(await found("list_members", { search: people.owner.email })).toMatchObject([{ role: "owner" }]);
    expect(await found("list_connections", { search: "member token" })).toHaveLength(1);
    expect(await found("list_revisions", { workflowId, search: "2" })).toEqual([]);
    expect(await found("list_revisions", { workflowId, search: "1" })).toHaveLength(1);
  });

  test("a member can grant no more than the safeguards allow, but keeps what an admin granted", async () => {
    const { page, go, press, dialog, admin, people } = await visit("member");
    const { connectionId } = people.member;
    await admin.rest("update_safeguards", { memberLevel: "build_no_test" });
    await admin.rest("update_connection", { connectionId, level: "full", allowSecrets: true });
    await go("/account/mcp");
    await press("New token");
    expect(await dialog.getByRole("radio", { name: "Build drafts" }).isDisabled()).toBe(true);
    expect(await dialog.getByRole("checkbox", { name: /secrets/ }).isDisabled()).toBe(true);
    await press("Cancel");
    await press("Change permissions of Sample member token");
    await dialog.getByLabel("Name", { exact: true }).fill("Renamed");
    await press("Save permissions");
    await page.getByRole("row", { name: /Renamed.*Never expires.*Full access.*Uses secrets.*Writes data/ }).waitFor();
  });

  test("a run's page follows it while in flight, and fetches a large output on demand", async () => {
    const { page, go, press, admin } = await visit("member");
    await admin.rest("update_safeguards", { billableRuns: true });
    const definition = chain(
      post(`${service.url}/hang`),
      code('return "x".repeat(50000) + " the end";'),
      set({ done: true }),
    );
    const { executionId } = await saveAndRun(admin, definition, { writeMode: "execute", waitSeconds: 0 });
    await go(`/runs/${executionId}`);
    await page.getByText("This run is in flight").waitFor();
    await expect.poll(() => service.sentTo("/hang")).toHaveLength(1);
    service.release();
    await page.getByRole("button", { name: /Succeeded 3\. Step 3/ }).click();
    await press("Load all of it");
    await page.getByRole("group", { name: "Output", exact: true }).getByText("x the end").waitFor();
  });

  test("the palette reaches a workflow from the keyboard, and the chosen theme lasts", async () => {
    const { page, admin, teamId } = await visit("viewer");
    const workflowId = await save(admin, { ...chain(), name: "Sample needle" });
    await page.getByRole("button", { name: /Sample viewer/ }).click();
    await page.getByRole("menuitemradio", { name: "Dark" }).click();
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox").fill("NEEDLE");
    await page.getByRole("option", { name: /Sample needle/ }).waitFor();
    await page.keyboard.press("Enter");
    await page.waitForURL(`/w/${teamId}/workflows/${workflowId}`);
    expect(await (await page.reload()).text()).toContain('data-theme="dark"');
  });

  test("every page keeps markup as text, passes axe in both themes, fits a phone and logs no error", async () => {
    const { page, go, admin, connect } = await visit("owner");
    const errors = errorsOn(page);
    const markup = `<img src=x onerror=alert(1)><b>${"long".repeat(20)}</b>`;
    const client = await connect("build", { name: markup });
    const steps = [
      { ...post("https://example.com/", { [markup]: markup }), name: markup },
      code(`throw new Error("${markup}");`),
    ];
    const { executionId, workflowId } = await saveAndRun(client, { ...chain(...steps), name: markup });
    await admin.rest("create_connection", { name: markup, level: "read" });
    const paths = [
      "",
      "/workflows",
      `/workflows/${workflowId}`,
      "/runs?from=junk&status=junk",
      `/runs/${executionId}`,
      "/activity",
      "/settings/mcp",
      "/account/mcp",
    ];
    for (const path of paths) {
      await page.emulateMedia({ colorScheme: "light" });
      await page.setViewportSize({ width: 1280, height: 800 });
      await go(path);
      await page.getByText(markup).filter({ visible: true }).first().waitFor();
      expect(await page.locator("main img, main b").count(), path).toBe(0);
      expect(await accessibilityFaults(page), path).toEqual([]);
      await page.emulateMedia({ colorScheme: "dark" });
      await page.setViewportSize({ width: 320, height: 700 });
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), { message: path }).toBe(320);
      expect(await accessibilityFaults(page), path).toEqual([]);
    }
    expect(errors).toEqual([]);
  });
});
