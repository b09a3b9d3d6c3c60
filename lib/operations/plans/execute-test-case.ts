import { inWorkspace } from "@/db/workspace";
import { findCase } from "@/lib/cases/find";
import * as fields from "@/lib/fields";
import { lockPlans } from "@/lib/plans/rows";
import { EXECUTION_STARTED, startExecution } from "@/lib/plans/run/start";
import { DEFAULT_SETTINGS } from "@/lib/plans/settings";
import { named, targetFor } from "@/lib/plans/targets";
import { commit, defineTask } from "../define";
import { settingFields, settingsWith, targetFields } from "./fields";
import { startedChange, startedSchema } from "./present-execution";

const tool = { name: "execute_test_case", action: EXECUTION_STARTED } as const;

const { parallel_nodes: _parallelNodes, ...settings } = settingFields;

export const executeTestCase = defineTask({
  ...tool,
  toolset: "plans",
  title: "Execute one test case",
  description:
    "Runs one test case of any type (caseId from get_test_cases) without a suite or a plan, and returns at once. Pass its id to " +
    "get_test_plan_execution_status with waitSeconds, then to get_test_case_results. browser is from get_available_devices; " +
    "without it, the case runs on the default target of its type. Unless it is a workflow's preview, it acts for real.",
  permission: "test",
  destructive: true,
  callsOut: true,
  input: { caseId: fields.caseId, ...targetFields, browser: targetFields.browser.optional(), ...settings },
  output: startedSchema,
  async handle({ caller }, { caseId, browser, platform, ...given }) {
    const workspaceId = caller.workspace.id;
    const { type, name } = (await inWorkspace(workspaceId, (tx) => findCase(tx, caller, caseId))).testCase;
    const target = named(await targetFor(type, { browser, platform }));
    return commit(caller, tool, async (tx) => {
      await lockPlans(tx, workspaceId);
      const head = { planId: null, name, trigger: "manual", settings: settingsWith(DEFAULT_SETTINGS, given) } as const;
      return startedChange(
        await startExecution(tx, caller, head, [{ caseId, suiteId: null, suiteName: null, target }]),
      );
    });
  },
});
