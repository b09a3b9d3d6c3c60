import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, post, save, saveAndRun } from "../support/workflows";

describe.skipIf(noBrowser)("the Inbox", () => {
  let greenroom, service, browser;
  beforeAll(async () => {
    service = await startService();
    [greenroom, browser] = await Promise.all([startGreenroom({ allowHosts: [service.host] }), launchBrowser()]);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), greenroom.stop()]);
    service.close();
  });

  test("a refusal's link leads an admin to approve one run, and a member answers a review", async () => {
    const { teamId, admin, connect, people } = greenroom.workspace();
    await admin.rest("update_safeguards", { billableRuns: true });
    await admin.rest("set_secret", { name: "CRM_TOKEN", value: "a sample secret value", hosts: [service.host] });
    const builder = await connect("build");
    const workflowId = await save(
      builder,
      chain({ ...post(`${service.url}/crm`, { token: "{{ $secret.CRM_TOKEN }}" }), name: "Update the CRM" }),
    );
    const run = () => builder.mcp("run_workflow_test", { workflowId, ...freshKey() });
    const [link] = (await run()).failure.hint.match(/http\S+inbox\S+/);

    const fields = [
      { name: "amount", label: "Amount", type: "number", required: true },
      { name: "reason", label: "Reason", type: "choice", options: ["Damaged", "Late"] },
    ];
    const review = {
      key: "human/review",
      params: { title: "Refund <b>order 7</b>?", details: { Order: 7, Paid: "40 EUR" }, fields },
    };
    for (const path of ["/approved", "/rejected"])
      await saveAndRun(builder, chain(review, post(service.url + path, "{{ 2.values }}")), { writeMode: "execute" });

    const page = await signedIn(browser, greenroom.url, people.admin);
    await page.goto(`/w/${teamId}/inbox`);
    await page.getByText("Requests to use secrets").waitFor();
    expect(await accessibilityFaults(page, { everyRule: true })).toEqual([]);
    await page.goto(link);
    await page.getByText("2. Update the CRM").waitFor();
    await page.getByText(`CRM_TOKEN goes only to ${service.host}`).waitFor();
    await page.getByRole("button", { name: "Approve one test" }).click();
    await page.getByRole("button", { name: "Approve", exact: true }).click();
    await page.getByText("Approved, and not yet used").waitFor();
    expect([(await run()).status, (await run()).status]).toEqual(["succeeded", "failed"]);

    const member = await signedIn(browser, greenroom.url, people.member);
    await member.goto(link);
    await member.getByText("Only an admin can decide this request").waitFor();
    await member.getByRole("link", { name: "All that waits" }).click();
    // A later page that has been emptied leads back to what still waits.
    await member.goto(`${new URL(link).pathname}?reviewsFrom=00000000-0000-7000-8000-000000000000`);
    await member.waitForURL(/inbox$/, { waitUntil: "networkidle" });
    const titles = member.getByRole("heading", { name: "Refund <b>order 7</b>?" });
    await member.getByRole("button", { name: "Reject" }).first().click();
    await expect.poll(() => titles.count()).toBe(1);
    await member.getByRole("button", { name: "Approve" }).click();
    await member.getByText("Required: expected number").waitFor();
    await member.getByLabel("Amount").fill("12.5");
    await member.getByLabel("Reason").selectOption("Late");
    await member.getByRole("button", { name: "Approve" }).click();
    await member.getByText("Nothing waits for you").waitFor();
    await expect.poll(() => service.requests.map(({ url }) => url)).toEqual(["/crm", "/approved"]);
    expect(JSON.parse(service.requests[1].body)).toEqual({ amount: 12.5, reason: "Late" });
  });
});
