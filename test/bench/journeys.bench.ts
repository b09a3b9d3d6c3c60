// Twenty whole journeys in one call, on forms up to the largest allowed, and what that does to other callers.
import { expect, onTestFinished, test } from "vitest";
import { largeForm } from "../journeys/large-form";
import { startGreenroom } from "../support/greenroom";
import { measure } from "./measure";

test("testJourney and explore_form", async () => {
  const greenroom = await startGreenroom();
  onTestFinished(() => greenroom.stop());
  const { admin } = greenroom.workspace();
  await admin.rest("update_safeguards", { requestsPerMinute: 1_000_000 });
  const rows = {};
  let batch;

  for (const pages of [20, 200]) {
    const { definition, answers } = largeForm(pages);
    const { formId } = await admin.rest("create_form", { definition });
    const scenarios = Array.from({ length: 20 }, (_, n) => ({
      id: `skips page ${(n % 5) * 4 + 2}, number ${n}`,
      answers: { [`f${(n % 5) * 4 + 1}_9`]: false, f0_3: n },
      assertions: [
        { kind: "completed" },
        { kind: "pageNotVisited", pageId: `page${(n % 5) * 4 + 2}` },
        { kind: "action", actionId: "send", payload: { body: { f0_3: n } } },
      ],
    }));
    batch = async () =>
      expect((await admin.rest("testJourney", { formId, defaults: { answers }, scenarios })).summary.passed).toBe(20);
    const size = `${pages} pages, ${pages * 10} fields`;
    rows[`20 scenarios, ${size}`] = await measure(batch, { calls: 20 });
    const apart = scenarios.map((one) => ({ ...one, answers: { ...answers, ...one.answers } }));
    const unshared = async () =>
      expect((await admin.rest("testJourney", { formId, scenarios: apart })).summary.passed).toBe(20);
    rows[`20 scenarios with no defaults, ${size}`] = await measure(unshared, { calls: 20 });
    rows[`describe, ${size}`] = await measure(() => admin.rest("testJourney", { formId, mode: "describe" }), {
      calls: 6,
    });
    const explore = async () =>
      expect(await admin.rest("explore_form", { formId })).toMatchObject({ exhaustive: true, findings: [] });
    rows[`explore_form, ${size}`] = await measure(explore, { calls: 6 });
  }

  let isBusy = true;
  const busy = (async () => {
    while (isBusy) await batch();
  })();
  rows["health check, during the largest batches"] = await measure(() => fetch(`${greenroom.url}/api/health`), {
    calls: 60,
  });
  isBusy = false;
  await busy;
  console.table(rows);
});
