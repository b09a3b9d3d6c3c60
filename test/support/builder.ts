/** The builder as a person works it. */
export function builderOn(page) {
  const node = (id) => page.locator(`[data-node="${id}"]`);
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  return {
    node,
    press,
    field: (name) => page.getByRole("textbox", { name, exact: true }),
    see: (text) => page.getByText(text).first().waitFor(),
    async pick(search) {
      await page.getByRole("dialog").getByRole("combobox").fill(search);
      await page.getByRole("option", { name: search, selected: true }).waitFor();
      await page.keyboard.press("Enter");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    },
    async save() {
      await page.keyboard.press("Control+s");
      await page.getByRole("status").filter({ hasText: "Saving" }).waitFor({ state: "detached" });
    },
  };
}
