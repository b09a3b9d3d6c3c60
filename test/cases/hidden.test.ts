import { expect, test } from "vitest";
import { chain, code, post, save, saveAndRun, set } from "../support/workflows";
import { addCase, edit, runCases, useGreenroom } from "./support";

const world = useGreenroom();

test("a case shows nothing of a called workflow to someone who cannot see that one", async () => {
  const { admin, as, connect } = await world.team();
  const payroll = (last) => ({ ...chain(post(world.service.url, { salary: "Hush value" }), last), name: "Hush" });
  const hidden = await save(admin, payroll(set({ done: true })));
  const calling = chain({ key: "flow/subflow", params: { workflowId: hidden } });
  const { workflowId, executionId } = await saveAndRun(admin, calling);
  const { id: saved } = await admin.rest("save_execution_as_test_case", { executionId });
  await admin.rest("set_workflow_private", { workflowId: hidden, private: true });
  const guess = { expectedOutput: { done: false }, expectedWrites: [{ params: { body: { salary: "a guess" } } }] };
  const probe = await addCase(as("member"), workflowId, guess);
  const others = [as("member"), await connect("build", { workflowIds: [workflowId] })];

  async function expectNothingShown() {
    const batch = await runCases(admin, { workflowId });
    expect(JSON.stringify(batch)).toContain("Hush");
    for (const client of others) {
      const shown = [
        await client.rest("get_test_batch", { executionId: batch.executionId }),
        await client.rest("get_test_cases"),
        await client.rest("get_test_report", { workflowId }),
        await client.rest("get_test_case", { caseId: saved }),
        await client.rest("get_workflow_execution", { executionId: batch.results[0].runId }),
      ];
      expect(JSON.stringify(shown)).not.toContain("Hush");
    }
  }
  await expectNothingShown();
  for (const client of others) {
    const { lastResult } = await client.rest("get_test_case", { caseId: probe });
    expect(lastResult.mismatches).toMatchObject([{ path: "done", actual: true }]);
    const denied = (name, args) => expect(client.rest(name, args)).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
    await denied("accept_test_case_result", { caseId: probe });
    await denied("duplicate_test_case", { caseId: saved });
    await denied("save_execution_as_test_case", { executionId });
  }
  await edit(admin, hidden, payroll(code('throw new Error("Hush failure")')));
  await expectNothingShown();
});
