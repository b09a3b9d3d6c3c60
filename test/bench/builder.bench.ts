import { expect, test } from "vitest";
import { launchBrowser, signedIn } from "../support/browser";
import { startGreenroom } from "../support/greenroom";
import { chain, save, set } from "../support/workflows";

/** A chain in which every tenth step is a switch whose three branches join again. */
function workflowOf(size) {
  const definition = chain(...Array.from({ length: size - 1 }, () => set({ note: "{{ 1.body.id }}" })));
  for (const step of definition.steps.filter(({ step_number }) => step_number % 10 === 3)) {
    const number = step.step_number;
    const branch = (n) => ({ id: `b${n}`, when: { left: "{{ 1.body.id }}", op: "eq", right: n }, next: [number + n] });
    Object.assign(step, { key: "flow/switch", params: {}, next: [], branches: [1, 2, 3].map(branch) });
    for (const n of [1, 2, 3]) definition.steps[number + n - 1].next = [number + 4];
  }
  definition.steps[0].testingData = { body: { id: 1 } };
  return definition;
}

/** From the key's press to the frame after `selector` holds `text`, by the page's own clock. */
async function elapsed(page, key, selector, text) {
  const waiting = await page.evaluateHandle(
    ([selector, text]) => ({
      ms: new Promise((resolve) => {
        function watch({ timeStamp }) {
          const look = () =>
            document.querySelector(selector)?.textContent.includes(text)
              ? setTimeout(() => resolve(performance.now() - timeStamp))
              : requestAnimationFrame(look);
          requestAnimationFrame(look);
        }
        addEventListener("keydown", watch, { once: true, capture: true });
      }),
    }),
    [selector, text],
  );
  await page.keyboard.press(key);
  return waiting.evaluate(({ ms }) => ms);
}

function spread(times) {
  const at = (share) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]);
  return `${at(0.5)} / ${at(0.95)}`;
}

test("editing in the builder: ms to the next frame, p50 / p95", async ({ onTestFinished }) => {
  const [greenroom, browser] = await Promise.all([startGreenroom(), launchBrowser()]);
  onTestFinished(() => Promise.all([browser.close(), greenroom.stop()]));
  const { teamId, admin, people } = greenroom.workspace();
  const page = await signedIn(browser, greenroom.url, people.admin, { viewport: { width: 1440, height: 900 } });
  // The page's own processor time, which other work on the machine does not stretch.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  async function timed(...args) {
    const before = await busy();
    return { ms: await elapsed(page, ...args), cpu: (await busy()) - before };
  }
  const rows = [];
  for (const size of [10, 200, 990]) {
    const workflowId = await save(admin, workflowOf(size));
    await page.goto(`/w/${teamId}/workflows/${workflowId}#step-${size}`);
    await page.locator(`[data-node="${size}"]`).waitFor();

    async function typing(name, selector) {
      await page.getByRole("textbox", { name, exact: true }).press("End");
      const times = [];
      for (let keys = 1; keys <= 20; keys++) times.push(await timed("x", selector, "x".repeat(keys)));
      return times;
    }
    const [keyInField, keyInName] = [
      await typing("note", "[data-settings]"),
      await typing("Name", `[data-node="${size}"]`),
    ];

    const addStep = [];
    for (let number = size + 1; number <= size + 10; number++) {
      await page.getByRole("button", { name: "Add step", exact: true }).click();
      await page.getByRole("option", { name: "Set fields", selected: true }).waitFor();
      addStep.push(await timed("Enter", `[data-node="${number}"]`, "Set fields"));
    }
    await page.getByRole("status").getByText("Saved", { exact: true }).waitFor();
    expect((await admin.rest("get_workflow", { workflowId, stepNumbers: [size + 10] })).steps).toHaveLength(1);
    for (const [action, times] of Object.entries({ keyInField, keyInName, addStep }))
      rows.push({
        steps: size,
        action,
        elapsed: spread(times.map(({ ms }) => ms)),
        processor: spread(times.map(({ cpu }) => cpu)),
      });
  }
  console.table(rows);
});
