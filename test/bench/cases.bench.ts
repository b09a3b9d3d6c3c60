// A thousand preview cases of a ten-step workflow in one call, against the same runs started one by one.
import { expect, onTestFinished, test } from "vitest";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain, save, set } from "../support/workflows";
import { measure, ratio } from "./measure";

const CASES = 1000;

const routing = (key, next, when) => ({
  key,
  params: {},
  next: [],
  branches: [{ id: "yes", name: "Yes", when, next: [next] }],
});

const payslip = chain(
  set({ id: "{{ 1.body.id }}", hours: "{{ 1.body.hours }}", rate: "{{ 1.body.rate }}", shift: "{{ 1.body.shift }}" }),
  set({ base: "{{ 2.hours * 2.rate }}" }),
  set({ pension: "{{ 3.base / 20 }}" }),
  routing("flow/conditions", 6, { left: "{{ 2.hours }}", op: "gt", right: 35 }),
  set({ overtime: "{{ 3.base / 4 }}" }),
  routing("flow/switch", 8, { left: "{{ 2.shift }}", op: "eq", right: "night" }),
  set({ allowance: "{{ 2.hours * 3 }}" }),
  set({ pay: "{{ 3.base - 4.pension + 6.overtime + 8.allowance }}" }),
  set({ id: "{{ 2.id }}", pay: "{{ 9.pay }}" }),
);
const inputOf = (id) => ({ id, hours: 40, rate: 10 + id, shift: "night" });

test("run_test_cases", async () => {
  const greenroom = await startGreenroom();
  onTestFinished(() => greenroom.stop());
  const { admin, connect } = greenroom.workspace();
  await admin.rest("update_safeguards", { requestsPerMinute: 1_000_000 });
  const builder = await connect("build");
  const workflowId = await save(builder, payslip);
  for (let id = 0; id < CASES; id++) {
    const expectedOutput = { id, pay: 48 * (10 + id) + 120 };
    await builder.rest("create_test_case", {
      name: `Case ${id}`,
      workflowId,
      input: inputOf(id),
      expectedOutput,
      assertionMode: "exact",
    });
  }

  const batch = await measure(
    async () => expect((await builder.rest("run_test_cases", { workflowId, ...freshKey() })).counts.passed).toBe(CASES),
    { calls: 6 },
  );
  const single = await measure(
    () =>
      builder.rest("run_workflow_test", {
        workflowId,
        mockTriggerData: inputOf(1),
        writeMode: "preview",
        ...freshKey(),
      }),
    { calls: CASES },
  );
  const oneByOne = Math.round((CASES * 1000) / single.perSecond);
  console.table({
    [`${CASES} cases`]: {
      "median ms": batch.p50,
      "worst ms": batch.p95,
      "one by one, ms": oneByOne,
      faster: ratio(oneByOne, batch.p50),
    },
  });
});
