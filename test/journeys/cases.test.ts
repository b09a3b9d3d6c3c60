import { afterAll, beforeAll, expect, test } from "vitest";
import { SAMPLE_FORM } from "@/lib/forms/sample";
import { startGreenroom } from "../support/greenroom";

let greenroom;
beforeAll(async () => void (greenroom = await startGreenroom()));
afterAll(() => greenroom.stop());

const edited = (from, to) => JSON.parse(JSON.stringify(SAMPLE_FORM).replaceAll(from, to));
const adult = {
  answers: { fullName: "Sample Owner", age: 18 },
  repeatRows: { dogs: [{ dogName: "Rex" }] },
  assertions: [{ kind: "route", value: ["aboutYou", "dog", "check"] }],
};

async function start() {
  const team = greenroom.workspace();
  const call = (await team.connect("build")).rest;
  const { formId } = await call("create_form", { definition: SAMPLE_FORM });
  return {
    ...{ team, call, formId },
    addCase: async (scenario) =>
      (await call("create_test_case", { type: "JOURNEY", name: "An adult", formId, scenario })).id,
    ended: async (started) =>
      call("get_test_plan_execution_status", { execution_id: (await started).id, waitSeconds: 30 }),
    cases: async () => (await call("list_form_cases", { formId })).items,
  };
}

test("a case follows its form's revisions into the trends", async () => {
  const { call, formId, addCase, ended, cases } = await start();
  const caseId = await addCase(adult);
  expect(await ended(call("execute_test_case", { caseId }))).toMatchObject({ result: "passed" });
  expect(await cases()).toMatchObject([{ formId, status: "passed", workflowChanged: false, scenario: adult }]);

  await call("update_form", { formId, baseRevision: 1, definition: edited('"right":18', '"right":21') });
  expect(await cases()).toMatchObject([{ status: "passed", workflowChanged: true }]);
  expect(await ended(call("run_form_cases", { formId }))).toMatchObject({ result: "failed" });
  expect((await cases())[0].lastResult.message).toBe(
    "Expected: The route is aboutYou, dog, check. At page 2 it found “tooYoung”, not “dog”.",
  );
  const [{ testId }] = (await call("list_test_results")).items;
  expect((await call("get_test_history", { testId })).failing.suspect).toMatchObject({ kind: "form", revision: 2 });

  await call("update_form", { formId, baseRevision: 2, definition: edited("fullName", "name") });
  expect(await ended(call("run_form_cases", { formId }))).toMatchObject({ result: "aborted" });
  expect((await cases())[0].lastResult).toMatchObject({ cause: "CASE_OUTDATED", revision: 3 });
  expect((await call("list_test_results")).items).toMatchObject([
    { revision: 3, outcome: "errored", workInProgress: false },
    { revision: 2, outcome: "failed" },
    { revision: 1, outcome: "passed" },
  ]);
});

test("scenarios save all or none, and only once; one that cannot be judged never passes", async () => {
  const { team, call, formId, addCase, ended, cases } = await start();
  await expect(call("run_form_cases", { formId })).rejects.toThrow("no test case");
  await expect(addCase({ answers: {} })).rejects.toThrow("no assertion");
  const scenarios = [
    { ...adult, id: "Good" },
    { ...adult, id: "Mistyped", answers: { ag: 1 } },
  ];
  await expect(call("save_form_cases", { formId, scenarios })).rejects.toThrow('no field "ag"');
  await expect(greenroom.workspace().admin.rest("save_form_cases", { formId })).rejects.toMatchObject({
    code: "NOT_FOUND",
  });
  expect(await cases()).toEqual([]);

  const { caseIds, created } = await call("save_form_cases", { formId });
  expect(created).toBe((await call("explore_form", { formId })).scenarioCount);
  expect(await call("save_form_cases", { formId })).toEqual({ caseIds, created: 0 });
  await addCase({ ...adult, mocks: { missing: "needsMock" } });
  expect(await ended(call("run_form_cases", { formId }))).toMatchObject({ passedCount: created, abortedCount: 1 });

  await team.admin.rest("delete_form", { formId });
  expect((await call("get_test_cases", { type: "JOURNEY" })).items).toEqual([]);
});

test("a plan runs them on the server, and an edit of the form from below disarms it", async () => {
  const { team, call, formId, addCase, ended } = await start();
  const suite = await call("create_test_suite", {
    name: "Forms",
    test_type: "JOURNEY",
    test_case_ids: [await addCase(adult)],
  });
  const devices = [{ browser: "server", suite_ids: [suite.id] }];
  const plan = await (
    await team.connect("full")
  ).rest("create_test_plan", { name: "Sample plan", devices, schedule: { every: "1d" } });
  expect(await ended(call("execute_test_plan", { test_plan_id: plan.id }))).toMatchObject({ result: "passed" });

  const edit = async (id) =>
    (await call("update_form", { formId: id, baseRevision: 1, definition: edited("Age", "Years") })).disarmed;
  expect(await edit((await call("create_form", { definition: SAMPLE_FORM })).formId)).toEqual([]);
  expect(await edit(formId)).toEqual([expect.stringContaining("Sample plan")]);
});
