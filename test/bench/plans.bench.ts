// What a plan adds to each case, and how its calls grow with its size.
import { expect, onTestFinished, test } from "vitest";
import { plansOf, startApi } from "../plans/support";
import { startGreenroom } from "../support/greenroom";

const SIZES = [50, 1000];

async function timed(work) {
  const began = performance.now();
  return [await work(), Math.round(performance.now() - began)];
}

test("execute_test_plan", async () => {
  const api = await startApi();
  const greenroom = await startGreenroom({ allowHosts: [api.host] });
  onTestFinished(() => Promise.all([greenroom.stop(), api.close()]));
  const { admin, connect } = greenroom.workspace();
  await admin.rest("update_safeguards", { requestsPerMinute: 1_000_000, billableRuns: true });
  const plans = plansOf(await connect("build"), api);
  const rows = {};
  for (const size of SIZES) {
    const { planId } = await plans.planFor(Array.from({ length: size }, (_, index) => `/${index}`));
    for (const parallel_nodes of [1, 4]) {
      await plans.call("update_test_plan", { test_plan_id: planId, parallel_nodes });
      const [id, start] = await timed(() => plans.start(planId));
      while (!(await plans.ended(id)).endTime);
      const [{ passedCount, duration }, status] = await timed(() => plans.status(id));
      expect(passedCount).toBe(size);
      rows[`${size} API cases, ${parallel_nodes} at once`] = {
        "start ms": start,
        "ms a case": +(duration / size).toFixed(1),
        "status ms": status,
      };
    }
  }
  console.table(rows);
});
