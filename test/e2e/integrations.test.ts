import AxeBuilder from "@axe-core/playwright";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pagesOf } from "@/lib/links";
import { startMcp } from "../integrations/mcp-service";
import { CREDENTIAL } from "../integrations/support";
import { launchBrowser, noBrowser, signedIn } from "../support/browser";
import { startGreenroom } from "../support/greenroom";
import { chain, save, saveAndRun } from "../support/workflows";

describe.skipIf(noBrowser)("Team settings → Integrations", () => {
  let greenroom, browser, mcp;
  beforeAll(async () => {
    mcp = await startMcp();
    [greenroom, browser] = await Promise.all([startGreenroom({ allowHosts: [mcp.host] }), launchBrowser()]);
  });
  afterAll(() => Promise.all([greenroom.stop(), browser.close(), mcp.close()]));

  test("an admin adds a server, rotates its token, marks a tool as read, and removes it", async () => {
    const { teamId, people, admin, connect } = greenroom.workspace();
    const add = chain({
      key: "mcp/call_tool",
      params: { integration: "TOOLS", tool: "add", arguments: { a: 1, b: 2 } },
    });
    await save(admin, add);
    const page = await signedIn(browser, greenroom.url, people.admin);
    const dialog = page.getByRole("dialog");
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    async function finish(name) {
      await dialog.getByRole("button", { name, exact: true }).click();
      await dialog.waitFor({ state: "detached" });
    }
    await page.goto(pagesOf(teamId).integrations, { waitUntil: "networkidle" });
    await page.getByText("No integrations yet").waitFor();

    await press("Add integration");
    await dialog.getByLabel("Type").selectOption("MCP server");
    await dialog.getByLabel("Name").fill("TOOLS");
    await dialog.getByLabel("Address").fill(`${mcp.url}/legacy`);
    await dialog.getByLabel("Token").fill("an-old-sample-token");
    await finish("Save integration");
    await page.getByRole("row", { name: /TOOLS.*Held back.*Sample workflow/ }).waitFor();
    await press("Test TOOLS");
    await dialog.getByText("does not accept the credential").waitFor();
    await finish("Close");

    await press("Edit TOOLS");
    await dialog.getByLabel("Address").fill(`${mcp.url}/modern`);
    await press("Save integration");
    await dialog.getByText("Give it again").waitFor();
    await dialog.getByLabel("Token", { exact: true }).fill(CREDENTIAL);
    await finish("Save integration");
    await press("Test TOOLS");
    await dialog.getByText("The server offers 5 tools.").waitFor();
    await finish("Close");

    await press("Tools of TOOLS");
    await dialog.getByRole("checkbox", { name: /^add/ }).check();
    expect((await new AxeBuilder({ page }).include("[role=dialog]").analyze()).violations).toEqual([]);
    await finish("Save marks");
    await page.getByText("1 tool may run").waitFor();
    expect((await saveAndRun(await connect("build", { allowSecrets: true }), add)).output.text).toBe("3");
    expect(await page.content()).not.toContain(CREDENTIAL);

    await press("Remove TOOLS");
    await dialog.getByText("will fail without it").waitFor();
    await finish("Remove integration");
    expect((await admin.rest("list_integrations")).items).toEqual([]);
  });
});
