// A whole call, from the request to the answer, with the run and its activity entry committed.
import { expect, onTestFinished, test } from "vitest";
import { addDays, today } from "@/lib/days";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain, code, save, set } from "../support/workflows";
import { publish } from "../triggers/support";
import { measure, ratio } from "./measure";

const counting = (steps) =>
  chain(set({ n: 2 }), ...Array.from({ length: steps - 2 }, (_, index) => set({ n: `{{ ${index + 2}.n + 1 }}` })));
const summing = chain(
  { ...set({ twice: "{{ $item * 2 }}" }), forEach: "{{ 1.body.items }}" },
  { key: "data/aggregate", params: { items: "{{ 2 }}", fields: { n: { op: "sum", of: "{{ $item.twice }}" } } } },
);

const WORKLOADS = [
  ...[10, 100, 1000].map((size) => ({ name: `${size} steps`, definition: counting(size), items: [], n: size })),
  ...[10, 100, 1000].map((size) => ({
    name: `${size} items`,
    definition: summing,
    items: Array(size).fill(1),
    n: size * 2,
  })),
  {
    name: "3 Code steps",
    definition: chain(
      code("return 1;"),
      code("return inputs.n + 1;", { n: "{{ 2 }}" }),
      code("return { n: inputs.n + 1 };", { n: "{{ 3 }}" }),
    ),
    items: [],
    n: 3,
  },
];

test("run_workflow_test", async () => {
  const greenroom = await startGreenroom();
  onTestFinished(() => greenroom.stop());
  const { admin, connect } = greenroom.workspace();
  await admin.rest("update_safeguards", { requestsPerMinute: 1_000_000 });
  const builder = await connect("build");
  const floor = await measure(() => fetch(`${greenroom.url}/api/health`).then((response) => response.text()), {
    calls: 2000,
  });

  const rows = { "health check": { "median ms": floor.p50 } };
  for (const { name, definition, items, n } of WORKLOADS) {
    const workflowId = await save(builder, definition);
    for (const door of ["rest", "mcp"]) {
      const run = async () => {
        const { output } = await builder[door]("run_workflow_test", {
          workflowId,
          mockTriggerData: { items },
          writeMode: "preview",
          ...freshKey(),
        });
        expect(output.n).toBe(n);
      };
      const calls = definition.steps.length > 100 ? 100 : 600;
      const [alone, crowd] = [await measure(run, { calls }), await measure(run, { calls, clients: 16 })];
      rows[`${name}, ${door}`] = {
        "median ms": alone.p50,
        "of a health check": ratio(alone.p50, floor.p50),
        "runs/s, 16 clients": crowd.perSecond,
      };
    }
  }
  console.table(rows);
});

test("a live webhook", async () => {
  const greenroom = await startGreenroom();
  onTestFinished(() => greenroom.stop());
  const { admin } = greenroom.workspace();
  const rows = {};
  let sent = 0;
  for (const { name, definition, items, n } of WORKLOADS) {
    const [trigger, ...steps] = definition.steps;
    const hook = await publish(admin, {
      ...definition,
      steps: [{ ...trigger, params: { requestsPerMinute: 1_000_000 } }, ...steps],
      output: `{{ ${definition.steps.length} }}`,
    });
    const run = async () => {
      sent++;
      expect((await (await hook.send({ items })).json()).n).toBe(n);
    };
    const calls = definition.steps.length > 100 ? 100 : 600;
    const [alone, crowd] = [await measure(run, { calls }), await measure(run, { calls, clients: 16 })];
    rows[name] = { "median ms": alone.p50, "runs/s, 16 clients": crowd.perSecond };
  }
  console.table(rows);
  const day = today("UTC");
  const { buckets } = await admin.rest("get_run_counts", { from: addDays(day, -1), to: day, live: true });
  expect(buckets[0].succeeded + buckets[1].succeeded).toBe(sent);
});
