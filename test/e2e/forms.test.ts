import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SAMPLE_FORM } from "@/lib/forms/sample";
import { pagesOf } from "@/lib/links";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { startGreenroom } from "../support/greenroom";

const file = (name, content) => ({ name, mimeType: "application/json", buffer: Buffer.from(content) });
const withUnknownPart = { pages: [{ path: "/start", components: [{ type: "SampleWidget", name: "widget" }] }] };

describe.skipIf(noBrowser)("the pages for forms", () => {
  let greenroom, browser;
  beforeAll(async () => void ([greenroom, browser] = await Promise.all([startGreenroom(), launchBrowser()])));
  afterAll(() => Promise.all([browser.close(), greenroom.stop()]));

  test("a form is imported, walked, saved as a case, run, seen in the trends and edited", async () => {
    const team = greenroom.workspace();
    const pages = pagesOf(team.teamId);
    const page = await signedIn(browser, greenroom.url, team.people.member, { reducedMotion: "reduce" });
    const errors = errorsOn(page);
    const press = (name, role = "button") => page.getByRole(role, { name, exact: true }).click();
    const type = (name, text) => page.getByRole("textbox", { name, exact: true }).fill(text);
    const shows = (text) => page.getByText(text).first().waitFor();
    const scan = async () => expect(await accessibilityFaults(page)).toEqual([]);

    await press("Forms", "link");
    await shows("No forms yet");
    await press("Import");
    await page
      .getByLabel("Drop JSON files here")
      .setInputFiles([
        file("broken.json", "{"),
        file("odd.json", JSON.stringify(withUnknownPart)),
        file("dogs.json", `\ufeff${JSON.stringify(SAMPLE_FORM)}`),
      ]);
    for (const text of ["broken.json was not imported", "1 part cannot be modelled", "Imported dogs.json"])
      await shows(text);
    await scan();
    await press("Open dogs.json", "link");

    await press("Walk-through", "link");
    await type("Age", "12");
    await press("Continue");
    await shows("Full name is required.");
    await scan();
    await type("Full name", "Sample Owner");
    await press("Continue");
    await shows("This journey reaches an exit");
    await press("Back");
    await type("Age", "40");
    await press("Continue");
    await type("Name", "Rex");
    await press("Continue");
    await press("Add another");
    await type("Name", "Bo");
    await press("Continue");
    await press("Remove Row 1");
    await press("Continue");
    await press("Change About you");
    await type("Full name", "Second Owner");
    await press("Continue");
    await press("Submit");
    await press("Save as test case");
    await shows('{"holder":"Second Owner","dogs":[{"dogName":"Bo"}]}');
    await type("Name", "A change of mind");
    await press("Save");

    await press("Run all");
    await shows("1 passed.");
    await press("A change of mind");
    await page.locator('[data-node="tooYoung"]').getByText("Page 2").waitFor();
    await scan();

    await press("Definition", "link");
    await type("Definition", JSON.stringify({ ...SAMPLE_FORM, startPage: "nowhere" }));
    await page.getByRole("status", { name: "Problems" }).getByText("nowhere").first().waitFor();
    await type("Definition", JSON.stringify({ ...SAMPLE_FORM, name: "Mine" }));
    const [{ formId }] = (await team.admin.rest("list_forms", { search: "dog" })).items;
    await team.admin.rest("update_form", { formId, baseRevision: 1, definition: { ...SAMPLE_FORM, name: "Theirs" } });
    await press("Save");
    await shows("Revision 2 was saved while you edited revision 1");
    await scan();
    page.on("dialog", (dialog) => dialog.accept());
    await page.reload();
    await press("Save over revision 2");
    await page.getByRole("heading", { name: "Mine" }).waitFor();

    await page.goto(pages.results);
    const result = page.getByRole("row", { name: /A change of mind/ });
    expect(await result.innerText()).toMatch(/Sample dog licence.*Passed.*Revision 1/s);
    expect(errors).toEqual([]);
  }, 120_000);
});
