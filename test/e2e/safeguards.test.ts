import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { clientFor } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { startModelProvider } from "../support/model-provider";
import { startService } from "../support/service";
import { chain, post, save, saveAndRun } from "../support/workflows";

describe.skipIf(noBrowser)("Team settings → MCP", () => {
  let greenroom, service, provider, browser;
  beforeAll(async () => {
    [service, provider, browser] = await Promise.all([startService(), startModelProvider(), launchBrowser()]);
    greenroom = await startGreenroom({ allowHosts: [service.host, provider.host] });
  });
  afterAll(async () => {
    await Promise.all([browser.close(), greenroom.stop()]);
    for (const server of [service, provider]) server.close();
  });

  const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

  test(
    "an admin changes each safeguard, the next call obeys, and Activity has both",
    { timeout: 180_000 },
    async () => {
      const { teamId, admin, connect, people } = greenroom.workspace();
      await provider.addModel(admin, []);
      const client = await connect("full");
      const page = await signedIn(browser, greenroom.url, people.admin);
      const errors = errorsOn(page);
      await page.goto(`/w/${teamId}/settings/mcp`);
      const stored = (values) => expect.poll(() => admin.rest("get_safeguards")).toMatchObject(values);
      async function saveForm(values) {
        await press(page, "Save safeguards");
        await stored(values);
        await page.reload({ waitUntil: "networkidle" });
      }
      const setNumber = (label, name, value) =>
        page
          .getByLabel(label, { exact: true })
          .fill(String(value))
          .then(() => saveForm({ [name]: value }));
      const send = (path, args) =>
        saveAndRun(client, chain(post(service.url + path)), { writeMode: "execute", ...args });
      const refused = (call, code) => expect(call).rejects.toMatchObject({ code });

      await refused(send("/sent"), "MCP_PAUSED");
      await page.getByRole("switch", { name: "Billable runs" }).click();
      await press(page, "Turn on");
      await page.getByRole("dialog").waitFor({ state: "detached" });
      expect((await send("/sent")).status).toBe("succeeded");

      await setNumber("Concurrent runs", "maxConcurrentRuns", 1);
      const { executionId } = await send("/hang", { waitSeconds: 0 });
      await refused(send("/sent"), "MCP_CONCURRENCY_LIMIT");

      await press(page, "Stop all");
      await press(page, "Stop all runs");
      await expect
        .poll(async () => (await client.rest("get_workflow_execution", { executionId })).status)
        .toBe("cancelled");
      await refused(saveAndRun(client, chain()), "MCP_PAUSED");
      await press(page, "Resume");
      await press(page, "Resume runs");
      await page.getByRole("dialog").waitFor({ state: "detached" });

      await setNumber("Monthly step credits", "monthlyStepCredits", 1);
      await refused(send("/sent"), "CREDITS_EXHAUSTED");

      await setNumber("Monthly AI tokens", "monthlyAiTokens", 0);
      expect((await saveAndRun(client, chain({ key: "ai/prompt", params: { prompt: "Hello" } }))).failure.code).toBe(
        "CREDITS_EXHAUSTED",
      );

      const workflowId = await save(client, chain());
      await client.rest("create_test_case", { workflowId, name: "Never run" });
      await refused(client.rest("publish_workflow", { workflowId }), "PUBLISH_BLOCKED");
      await page.getByLabel("Publish gate").uncheck();
      await saveForm({ publishGate: false });
      expect(await client.rest("publish_workflow", { workflowId })).toMatchObject({ liveRevision: 1 });

      await setNumber("Days to keep runs", "runRetentionDays", 30);

      // The member's form was opened before the change, so it is the server that refuses.
      const member = await signedIn(browser, greenroom.url, people.member);
      await member.goto(`/w/${teamId}/account/mcp`, { waitUntil: "networkidle" });
      await press(member, "New token");
      await member.getByLabel("Name", { exact: true }).fill("Too much");
      await page.getByLabel("Highest level for members").selectOption("read");
      await page.getByLabel("Data Store level for members").selectOption("none");
      await page.getByLabel("Secrets for members").check();
      await saveForm({ memberLevel: "read", memberDataStoreData: "none", memberAllowSecrets: true });
      await press(member, "Create token");
      await member.getByText("may not grant the level Build drafts or the Data Store level read").waitFor();

      await page.getByLabel("Requests a minute").fill("1");
      await press(page, "Save safeguards");
      await expect
        .poll(() =>
          client
            .rest("list_teams")
            .then(() => client.rest("list_teams"))
            .catch(({ code }) => code),
        )
        .toBe("RATE_LIMITED");

      await page.goto(`/w/${teamId}/activity`);
      const sentences = [
        ...["turned Billable runs on", "stopped all runs from connections", "let connections start runs again"],
        ...[
          "Concurrent runs",
          "Monthly step credits",
          "Monthly AI tokens",
          "Publish gate",
          "Days to keep runs",
          "Requests a minute",
          "Highest level for members",
        ],
        ...[
          "tried to test a workflow",
          "tried to run step 2",
          "tried to publish",
          "tried to create a connection",
          "tried to call the API",
        ],
      ];
      for (const sentence of sentences) await page.getByText(sentence).first().waitFor();
      expect(service.sentTo("/sent")).toHaveLength(1);
      expect(errors).toEqual([]);
    },
  );

  test("an API key is made, its reach is shown, and its last refusal is explained", async () => {
    const { teamId, admin, people } = greenroom.workspace();
    await admin.rest("create_data_store", { name: "orders" });
    const page = await signedIn(browser, greenroom.url, people.member);
    await page.goto(`/w/${teamId}/account/mcp`, { waitUntil: "networkidle" });
    await press(page, "New token");
    await page.getByRole("dialog").waitFor();
    await page.keyboard.type("Nightly job");
    await page.getByLabel("Make it an API key").check();
    await press(page, "Create token");
    await page.getByRole("group", { name: "Signing secret" }).waitFor();
    const client = clientFor(greenroom.url, await page.getByRole("group", { name: "Token", exact: true }).innerText());
    await expect(saveAndRun(client, chain(), { writeMode: "execute" })).rejects.toMatchObject({ code: "MCP_PAUSED" });

    await page.reload({ waitUntil: "networkidle" });
    await page.getByText("“Nightly job” tried to test a workflow, and was refused").waitFor();
    await page.getByText("Billable runs are off").waitFor();
    const link = page.getByRole("link", { name: "Team settings → MCP" });
    expect(await link.getAttribute("href")).toBe(`/w/${teamId}/settings/mcp`);
    await press(page, "What can this do? Nightly job");
    const part = (name) => page.getByRole("region", { name, exact: true }).innerText();
    expect(await part("Its tests")).toMatch(/Preview drafts\s+Yes\s+Run tests for real\s+Billable runs are off.*\s+No/);
    expect(await part("Data Stores that its tests may read")).toContain("orders");
    expect(await part("Tools that change or run something")).toContain("Test a workflow");
    expect(await part("Tools that change or run something")).not.toContain("Publish");
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
