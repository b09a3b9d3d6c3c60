import { readFile } from "node:fs/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { STARTERS } from "@/lib/workflows/starters";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { builderOn } from "../support/builder";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain, save, saveAndRun, set } from "../support/workflows";

describe.skipIf(noBrowser)("the builder", () => {
  let greenroom, browser, workspace, page, errors;
  beforeAll(async () => {
    [greenroom, browser] = await Promise.all([startGreenroom(), launchBrowser()]);
    workspace = greenroom.workspace();
    page = await signedIn(browser, greenroom.url, workspace.people.admin, { viewport: { width: 1440, height: 1000 } });
    errors = errorsOn(page);
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop()]));

  const openedId = () => /workflows\/([\w-]{36})/.exec(page.url())[1];
  const read = (workflowId) => workspace.admin.rest("get_workflow", { workflowId });

  test("a person builds a branching workflow from nothing, exports it and imports it again", async () => {
    const { node, press, field, see, pick, save } = builderOn(page);
    await page.goto(`/w/${workspace.teamId}/workflows`);
    await press("New workflow");
    await page.getByLabel("Name", { exact: true }).fill("Sample orders");
    await press("Create");
    await press("Choose a trigger");
    await pick("Manual");
    await page.getByText("More options").click();
    await press("Add to Sample output");
    await page.keyboard.type("total");
    await field("total").fill("640");

    await press("Add step");
    await pick("Switch");
    await node(2).getByText("1 problem").waitFor();
    await field("When: value").pressSequentially("{{");
    await pick("1.total");
    await see("= 640");
    await page.getByLabel("When: test").selectOption({ label: "is over" });
    await field("When: compared with").fill("500");
    await see("Holds for the values shown");

    await press("Add a step after Branch 1");
    await pick("Code");
    await field("Code").fill('return "large";');

    await node(2).focus();
    for (const key of ["ArrowDown", "ArrowRight", "a"]) await page.keyboard.press(key);
    await pick("Set fields");
    await press("Add to Fields");
    await page.keyboard.type("half");
    await field("half").fill("{{ 1.totl }}");
    await see("The nearest path is 1.total.");
    await field("half").fill("{{ 1.total / 2 }}");
    await see("= 320");

    await press("Add a step after 4. Set fields");
    await pick("Respond");
    await page.getByRole("button", { name: "Add a step after 3. Code" }).dragTo(node(5), { steps: 4 });
    await node(5).press("Delete");
    await node(5).waitFor({ state: "detached" });
    await page.keyboard.press("Control+z");
    await node(5).click();
    await page.getByRole("button", { name: /^Insert a reference in Body/ }).click();
    await pick("1.total");
    await node(2).click();
    await save();
    expect(await accessibilityFaults(page)).toEqual([]);

    const workflowId = openedId();
    const { definition } = await read(workflowId);
    expect(definition.steps.map(({ next }) => next)).toEqual([[2], undefined, [5], [5], undefined]);
    const run = (total) =>
      workspace.admin.rest("run_workflow_test", {
        workflowId,
        writeMode: "preview",
        mockTriggerData: { total },
        ...freshKey(),
      });
    expect((await run(900)).steps[2].output).toBe("large");
    const small = await run(10);
    expect([small.steps[2].output, small.webhookResponse]).toEqual([{ half: 5 }, { status: 200, body: 10 }]);

    const [download] = await Promise.all([page.waitForEvent("download"), press("Export as JSON")]);
    const exported = await readFile(await download.path(), "utf8");
    await page.getByRole("main").getByRole("link", { name: "Workflows" }).click();
    await press("Import");
    async function send(buffer) {
      await page.getByLabel("File").setInputFiles({ name: "sample.json", mimeType: "application/json", buffer });
      await press("Import", page.getByRole("dialog"));
    }
    await send(Buffer.from('{\n"name": "Sample",\n}'));
    await see(/not valid JSON.*line 3/);
    await send(Buffer.from(`\ufeff${exported.replaceAll("\n", "\r\n")}`, "utf16le"));
    await node(5).waitFor();
    expect(openedId()).not.toBe(workflowId);
    expect((await read(openedId())).definition).toEqual(definition);
    expect(errors).toEqual([]);
  });

  test("a client's edit shows up and outlasts an undo, Publish takes an unsaved edit, and a viewer only reads", async () => {
    const { node, press, field, see, save: saveNow } = builderOn(page);
    const client = await workspace.connect("build");
    const workflowId = await save(client, chain(set({ note: "first" })));
    const path = `/w/${workspace.teamId}/workflows/${workflowId}#step-2`;
    await page.goto(path);
    await field("note").fill("mine");
    await saveNow();
    const mutations = [{ op: "update_step", stepNumber: 2, changes: { name: "Named by the client" } }];
    await client.mcp("update_workflow", { workflowId, baseRevision: 2, mutations });
    await node(2).getByText("Named by the client").waitFor();
    await see("Changed by Sample build client");
    await press("Undo");
    await press("Publish");
    await see("Publish revision 4?");
    expect((await read(workflowId)).definition.steps[1]).toMatchObject({
      name: "Named by the client",
      params: { fields: { note: "first" } },
    });

    const viewer = await signedIn(browser, greenroom.url, workspace.people.viewer);
    await viewer.goto(path);
    await builderOn(viewer).node(2).press("Delete");
    expect(await builderOn(viewer).field("note").isDisabled()).toBe(true);
    expect(await viewer.getByRole("button", { name: /^Add|^Delete|^Undo/ }).count()).toBe(0);
    expect(await builderOn(viewer).node(2).isVisible()).toBe(true);
  });

  test("each starter runs as it is", async () => {
    const runs = await Promise.all(STARTERS.map(({ definition }) => saveAndRun(workspace.admin, definition)));
    expect(runs.map(({ status, warnings, simulatedSteps }) => [status, warnings, simulatedSteps])).toEqual(
      STARTERS.map(() => ["succeeded", [], []]),
    );
    expect(runs[0].webhookResponse).toEqual({ status: 202, body: { order: "sample-1001", state: "held" } });
    expect(runs.slice(1).map(({ output }) => output)).toEqual([{ refund: 30 }, { report: "North: 180, South: 80" }]);
  });
});
