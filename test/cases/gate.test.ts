import { expect, test } from "vitest";
import { EMPTY_SPEC } from "@/lib/cases/spec";
import { weakeningsOf } from "@/lib/cases/weakening";
import { asPeople } from "../support/as-person";
import { chain, save, set } from "../support/workflows";
import { addCase, edit, runCases, useGreenroom } from "./support";

const world = useGreenroom();
const giving = (n) => chain(set({ n }));
const blockedBy = (said) => ({ code: "PUBLISH_BLOCKED", message: expect.stringContaining(said) });

async function guarded(safeguards) {
  const team = await world.team(safeguards);
  const workflowId = await save(team.admin, giving(1));
  const caseId = await addCase(team.admin, workflowId, { name: "Gives one", expectedOutput: { n: 1 } });
  const publish = (more) => team.admin.mcp("publish_workflow", { workflowId, ...more });
  return { ...team, workflowId, caseId, publish, run: (more) => runCases(team.admin, { workflowId, ...more }) };
}

test("a revision publishes only once every case, as it now stands, has passed on it", async () => {
  const { admin, builder, workflowId, caseId, publish, run } = await guarded();
  await expect(publish()).rejects.toMatchObject(blockedBy("“Gives one” (case 1, not run on it)"));
  await run();
  await edit(admin, workflowId, giving(2));
  await expect(publish()).rejects.toMatchObject(blockedBy("not run on it"));
  await run();
  await expect(publish()).rejects.toMatchObject(blockedBy("failed"));
  await builder.mcp("accept_test_case_result", { caseId });
  await expect(publish({ revision: 1 })).rejects.toMatchObject(blockedBy("changed since it ran"));
  await run({ revision: 1 });
  await run();
  await expect(publish({ revision: 1 })).rejects.toMatchObject(blockedBy("failed"));

  const weakened = [
    { caseId, reasons: ["expected output changed"], changedBy: { connectionId: builder.connectionId } },
  ];
  expect(await builder.mcp("get_publish_gate", { workflowId })).toMatchObject({
    verdict: "passed",
    weakened,
    live: null,
  });
  expect(await publish()).toMatchObject({ liveRevision: 2, gate: { verdict: "passed", weakened } });
  expect(await builder.mcp("get_publish_gate", { workflowId })).toMatchObject({
    weakened: [],
    live: { verdict: "passed" },
  });
  expect((await admin.rest("list_activity", { action: "test_cases.weakened" })).items).toHaveLength(1);
  await expect(runCases(builder, { workflowId })).rejects.toMatchObject({ code: "MCP_TEST_LIVE_REFUSED" });
});

test("a pass goes stale once a workflow that it called, however deep, would run another revision", async () => {
  const { admin } = await world.team();
  const calling = (workflowId) => chain({ key: "flow/subflow", params: { workflowId } });
  const inner = await save(admin, giving(1));
  const workflowId = await save(admin, calling(await save(admin, calling(inner))));
  await addCase(admin, workflowId, { expectedOutput: { n: 1 } });
  await addCase(admin, workflowId, { mocks: [{ stepNumber: 2, output: 1 }] });
  const changed = async () =>
    (await admin.mcp("get_test_cases", { workflowId })).items.map((one) => one.workflowChanged);
  await runCases(admin, { workflowId });
  await admin.mcp("publish_workflow", { workflowId: inner });
  await edit(admin, inner, giving(2));
  expect(await changed()).toEqual([false, false]);

  await admin.mcp("publish_workflow", { workflowId: inner });
  expect(await changed()).toEqual([true, false]);
  await expect(admin.mcp("publish_workflow", { workflowId })).rejects.toMatchObject(
    blockedBy("that it calls has changed"),
  );
  expect((await admin.mcp("get_test_coverage", { workflowId })).casesCounted).toBe(1);
  expect((await admin.mcp("get_test_report", { workflowId, format: "csv" })).content).toMatch(/outdated/i);

  await admin.mcp("publish_workflow", { workflowId: inner, revision: 1 });
  expect((await admin.mcp("get_publish_gate", { workflowId })).verdict).toBe("passed");
  await admin.mcp("delete_workflow", { workflowId: inner });
  expect(await changed()).toEqual([true, false]);
});

test("with its cases deleted a workflow publishes, marked untested, and the publisher is told", async () => {
  const { admin, caseId, publish } = await guarded();
  await admin.mcp("delete_test_case", { caseId });
  expect((await publish()).gate).toMatchObject({
    verdict: "untested",
    weakened: [{ name: "Gives one", deleted: true }],
  });
});

test("Live can go back to a revision that was Live, but neither forward nor to one that never was", async () => {
  const { admin, workflowId, caseId, publish, run } = await guarded();
  await run();
  await publish();
  for (const n of [2, 3]) await edit(admin, workflowId, giving(n));
  await admin.mcp("update_test_case", { caseId, expectedOutput: { n: 3 } });
  await run();
  await publish();
  await admin.mcp("update_test_case", { caseId, expectedOutput: { n: 4 } });
  await expect(publish({ revision: 2 })).rejects.toMatchObject({ code: "PUBLISH_BLOCKED" });
  expect(await publish({ revision: 1 })).toMatchObject({
    liveRevision: 1,
    gate: { verdict: "rollback", blockingCount: 1 },
  });
  await expect(publish({ revision: 3 })).rejects.toMatchObject({ code: "PUBLISH_BLOCKED" });
  expect((await admin.mcp("get_publish_gate", { workflowId })).weakenedCount).toBe(1);
});

test("an admin can switch the gate off", async () => {
  expect((await (await guarded({ publishGate: false })).publish()).gate).toMatchObject({
    verdict: "gate_off",
    blockingCount: 1,
  });
});

test("an edit that races a publish either blocks it, or is left for the next publisher", async () => {
  const { admin } = await world.team();
  for (let round = 0; round < 15; round++) {
    const workflowId = await save(admin, giving(1));
    const caseId = await addCase(admin, workflowId, { expectedOutput: { n: 1 } });
    await runCases(admin, { workflowId });
    const [published] = await Promise.allSettled([
      admin.rest("publish_workflow", { workflowId }),
      admin.rest("update_test_case", { caseId, expectedOutput: { n: 2 } }),
    ]);
    expect(published.value?.gate.weakenedCount ?? published.reason.code).toBeOneOf([0, "PUBLISH_BLOCKED"]);
    expect((await admin.rest("get_publish_gate", { workflowId })).weakenedCount).toBe(1);
  }
});

test("only an admin, in person, overrides the gate, and the reason is logged", async () => {
  const { admin, people, workflowId, publish } = await guarded();
  const overrideReason = "The case is wrong, and orders are stuck";
  await expect(publish({ overrideReason })).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
  await asPeople(world.greenroom, async (as) => {
    await expect(as(people.member)("publish_workflow", { workflowId, overrideReason })).rejects.toMatchObject({
      code: "PERMISSION_DENIED",
    });
    await as(people.admin)("publish_workflow", { workflowId, overrideReason });
  });
  expect((await admin.rest("get_publish_gate", { workflowId })).live).toMatchObject({
    verdict: "overridden",
    overrideReason,
  });
  const { items } = await admin.rest("list_activity", { action: "workflows.published", outcome: "ok" });
  expect(items).toMatchObject([
    { door: "dashboard", after: { gate: "overridden", overrideReason, casesNotPassed: [1] } },
  ]);
});

test("only an edit that adds to what is asserted is no weakening", () => {
  const before = {
    ...EMPTY_SPEC,
    ...{ assertionMode: "contains", expectedOutput: { a: 1 }, ignorePaths: ["b"], expectedResponse: { status: 200 } },
    ...{ expectedRoute: [{ stepNumber: 2, taken: true }], expectedWrites: [{ count: 0 }], writeMode: "execute" },
  };
  const stricter = {
    assertionMode: "exact",
    expectedOutput: { a: 1, c: 2 },
    ignorePaths: [],
    expectedResponse: { status: 200, body: 1 },
  };
  expect(weakeningsOf(before, { ...before, ...stricter })).toEqual([]);
  const weaker = {
    ...{ assertionMode: "none", expectedOutput: {}, ignorePaths: ["a"], expectedResponse: null, expectedFailure: {} },
    ...{
      expectedRoute: [],
      expectedWrites: [{ count: 1 }],
      input: { n: 1 },
      now: "2030-01-01T00:00:00Z",
      writeMode: "preview",
    },
    ...{ mocks: [{ stepNumber: 2, output: 1 }], reviews: [{ stepNumber: 3, decision: "approved" }] },
  };
  for (const [field, value] of Object.entries(weaker))
    expect(weakeningsOf(before, { ...before, [field]: value }), field).toHaveLength(1);
});
