// Fifty short browser cases as a plan, against the same in Playwright Test: one Chromium, one site, equal parallelism.
import { execFile } from "node:child_process";
import { mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packageRoot } from "@/lib/paths";
import { planOf, suiteOf } from "../browser/plans";
import { ordering, SHOP, startSite } from "../browser/site";
import { executablePath, noBrowser } from "../support/browser";
import { startGreenroom } from "../support/greenroom";
import { ratio } from "./measure";

const [CASES, PARALLEL] = [50, 2];

const SPEC = `import { expect, test } from "@playwright/test";
for (let index = 0; index < ${CASES}; index++) {
  test("orders " + index, async ({ page }) => {
    await page.goto("/");
    await page.getByLabel("Name").fill("Customer " + index);
    await page.getByLabel("Size").selectOption("Large");
    await page.getByRole("button", { name: "Order" }).click();
    await expect(page.getByRole("status")).toHaveText("Ordered l for Customer " + index);
  });
}`;

async function seconds(work) {
  const began = performance.now();
  await work();
  return Number(((performance.now() - began) / 1000).toFixed(1));
}

/** Rejects unless every test passes. */
async function playwrightTest(use) {
  const folder = await mkdtemp(join(tmpdir(), "greenroom-bench-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };
  const config = { workers: PARALLEL, fullyParallel: true, reporter: "dot", use: { ...use, launchOptions } };
  await symlink(join(packageRoot, "node_modules"), join(folder, "node_modules"));
  await writeFile(join(folder, "playwright.config.mjs"), `export default ${JSON.stringify(config)}`);
  await writeFile(join(folder, "shop.spec.mjs"), SPEC);
  const cli = join(packageRoot, "node_modules/@playwright/test/cli.js");
  return seconds(() => promisify(execFile)(process.execPath, [cli, "test"], { cwd: folder }));
}

test.skipIf(noBrowser)("a plan of browser cases", async () => {
  const site = await startSite(SHOP);
  const greenroom = await startGreenroom({ allowHosts: [site.host], env: { GREENROOM_CHROMIUM_PATH: executablePath } });
  onTestFinished(() => Promise.all([greenroom.stop("SIGTERM"), site.close()]));
  const { admin } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  const cases = Array.from({ length: CASES }, (_, index) => ordering(`Customer ${index}`));
  const devices = [{ browser: "chromium", suite_ids: [await suiteOf(admin, cases)] }];
  const test_plan_id = await planOf(admin, { devices, baseUrl: site.url, parallel_nodes: PARALLEL });
  // Saving the plan has started a browser. Both sides are timed from having none.
  await greenroom.stop("SIGTERM");
  await greenroom.start();

  const plan = await seconds(async () => {
    const { id: execution_id } = await admin.rest("execute_test_plan", { test_plan_id });
    let status;
    do status = await admin.rest("get_test_plan_execution_status", { execution_id, waitSeconds: 30 });
    while (status.queuedCount > 0);
    expect(status.passedCount).toBe(CASES);
  });
  const baseURL = site.url;
  const bare = await playwrightTest({ baseURL });
  const trace = { mode: "retain-on-failure", screenshots: false, sources: false };
  const alike = await playwrightTest({ baseURL, trace, screenshot: "only-on-failure" });
  expect(site.requests.filter((line) => line.startsWith("GET /order"))).toHaveLength(3 * CASES);

  console.table({
    "Greenroom, with its default evidence": { seconds: plan },
    "Playwright Test, with the same evidence": { seconds: alike, "Greenroom takes": ratio(plan, alike) },
    "Playwright Test, with none": { seconds: bare, "Greenroom takes": ratio(plan, bare) },
  });
});
