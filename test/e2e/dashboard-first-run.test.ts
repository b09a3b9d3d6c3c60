import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser } from "../support/browser";
import { clientFor, freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { refunds } from "../support/refunds";

describe.skipIf(noBrowser)("a new installation", () => {
  let greenroom, browser;
  beforeAll(async () => {
    [greenroom, browser] = await Promise.all([startGreenroom({ empty: true }), launchBrowser()]);
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop()]));

  test("goes from the set-up link to an AI client's preview in Runs, in Activity and on the chart", async () => {
    await expect.poll(greenroom.output).toContain("/setup?token=");
    const [link] = /http\S+\/setup\S+/.exec(greenroom.output());
    const context = await browser.newContext({ timezoneId: "Asia/Tokyo", reducedMotion: "reduce" });
    const page = await context.newPage();
    const errors = errorsOn(page);
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const open = (name) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();

    await page.goto(`${link}x`);
    await page.getByRole("heading", { name: "Open the set-up link" }).waitFor();
    await page.goto(link);
    await page.getByLabel("Your name").fill("Sample owner");
    await page.getByLabel("Email").fill("owner@example.com");
    await page.getByLabel("Password").fill("too short");
    await page.getByLabel("Workspace name").fill("Sample workspace");
    await press("Create workspace");
    await page.getByRole("alert").getByText("Use 12 characters or more").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByLabel("Password").fill("a password for tests only");
    await press("Create workspace");

    await page.getByRole("link", { name: "Connect a client" }).click();
    await press("New token");
    const sheet = page.getByRole("dialog");
    await sheet.getByLabel("Name", { exact: true }).fill("Sample editor");
    await press("Create token");
    const token = await sheet.getByRole("group", { name: "Token", exact: true }).textContent();
    const [url, headers] = [`${greenroom.url}/api/mcp`, { Authorization: `Bearer ${token}` }];
    async function linesFor(name) {
      await sheet.getByRole("tab", { name }).click();
      return sheet.getByRole("tabpanel", { name }).locator("pre").textContent();
    }
    expect(await linesFor("Claude Code")).toBe(
      `claude mcp add --transport http greenroom ${url} --header "Authorization: Bearer ${token}"`,
    );
    expect(JSON.parse(await linesFor("Cursor"))).toEqual({ mcpServers: { greenroom: { url, headers } } });
    expect(JSON.parse(await linesFor("VS Code"))).toEqual({ servers: { greenroom: { type: "http", url, headers } } });
    await press("Done");
    await page.getByRole("row", { name: /Sample editor.*Build drafts/ }).waitFor();
    await press("New token");
    await sheet.getByLabel("Name", { exact: true }).waitFor();
    expect(await page.content()).not.toContain(token);
    await press("Cancel");

    await open("Overview");
    const nextStep = page.locator("[aria-current=step]");
    await nextStep.getByText("Add a workflow").waitFor();
    const client = clientFor(greenroom.url, token);
    const { workflowId } = await client.mcp("create_workflow", { definition: refunds("https://billing.example.com") });
    await nextStep.getByText("Run a preview").waitFor();
    const mockTriggerData = { order: "A-17", note: "Arrived broken", lines: [{ amount: 400 }, { amount: 240 }] };
    const run = await client.mcp("run_workflow_test", {
      workflowId,
      writeMode: "preview",
      mockTriggerData,
      ...freshKey(),
    });

    await open("Runs");
    await page
      .getByRole("row", { name: /Succeeded Preview Sample editor.*GMT\+9/ })
      .getByRole("link")
      .click();
    await page.waitForURL(run.runUrl);
    const written = page.getByRole("region", { name: "What would be written" });
    await written.getByText("POST https://billing.example.com/orders/A-17").waitFor();
    expect(JSON.parse(await written.getByRole("group", { name: "Body" }).textContent())).toEqual({
      total: 640,
      note: "Arrived broken",
    });
    await page.getByRole("button", { name: /3\. Large\?/ }).click();
    await page.getByText("Matched Large. Went on to step 4.").waitFor();

    await open("Activity");
    await page
      .getByRole("row", { name: /^Sample owner .*Escalate large refunds.* Sample editor/ })
      .getByRole("link", { name: "View run" })
      .click();
    await page.waitForURL(run.runUrl);

    await open("Overview");
    await page.getByRole("link", { name: /Success rate 100%/ }).waitFor();
    await page.locator(".recharts-bar-rectangle path").click();
    await page.waitForURL(/runs\?status=succeeded&from=/);
    await page.getByRole("row", { name: /Escalate large refunds/ }).waitFor();
    await page.goBack();
    await page.getByRole("link", { name: "Table" }).click();
    const days = page.getByRole("table", { name: "Test runs by day" });
    await days.waitFor();
    expect(await days.getByRole("link").allTextContents()).toEqual(["1"]);

    await page.goto(link);
    await page.getByRole("heading", { name: "Greenroom is already set up" }).waitFor();
    expect(await page.getByRole("textbox").count()).toBe(0);
    expect(errors).toEqual([]);
  }, 90_000);
});
