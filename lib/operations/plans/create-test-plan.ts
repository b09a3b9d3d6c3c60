import { testPlans } from "@/db/schema/plans";
import { requireNotes } from "@/lib/browser/notes";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import type { TestPlan } from "@/lib/plans/plans";
import { editedBy, lockPlans, requireBelow, takeIds, targetOf } from "@/lib/plans/rows";
import { scheduleColumns } from "@/lib/plans/schedule";
import { DEFAULT_SETTINGS } from "@/lib/plans/settings";
import { suiteTree } from "@/lib/plans/suites";
import { resolveDevices } from "@/lib/plans/targets";
import { findVersion, inVersion } from "@/lib/plans/versions";
import { commit, defineTask } from "../define";
import { description, devices, scheduleField, settingFields, settingsWith, versionOrMain } from "./fields";
import { logged, savedPlan, savedPlanSchema } from "./present-plan";

const tool = { name: "create_test_plan", action: "test_plans.created" } as const;

export const createTestPlan = defineTask({
  ...tool,
  toolset: "plans",
  title: "Create a test plan",
  description:
    "Makes a plan that runs suites (suite_ids from get_test_suites) on targets (browser from get_available_devices, or " +
    '"server" for suites that need no browser). execute_test_plan takes the id that it returns.',
  permission: "edit",
  input: {
    name: fields.name,
    devices,
    description: description.default(""),
    ...settingFields,
    schedule: scheduleField,
    workspace_version_id: versionOrMain,
  },
  output: savedPlanSchema,
  async handle({ caller }, { name, description, workspace_version_id: versionId, ...given }) {
    const workspaceId = caller.workspace.id;
    const devicesIn = await resolveDevices(given.devices);
    return commit(caller, tool, async (tx) => {
      await lockPlans(tx, workspaceId);
      await findVersion(tx, caller, versionId);
      const count = await tx.$count(testPlans, inVersion(testPlans, workspaceId, versionId));
      requireBelow(count, LIMITS.plansPerVersion, "plans in a version", "Delete one with delete_test_plan.");
      const key = { workspaceId, id: await takeIds(tx, workspaceId, "plans") };
      const plan: TestPlan = {
        ...{ ...key, versionId, name, description, createdAt: new Date(), ...editedBy(caller) },
        devices: devicesIn(await suiteTree(tx, workspaceId, versionId), versionId),
        settings: settingsWith(DEFAULT_SETTINGS, given),
        ...(await scheduleColumns(tx, caller, key, given.schedule ?? null)),
      };
      await requireNotes(tx, workspaceId, plan.settings);
      await tx.insert(testPlans).values(plan);
      const entry = {
        summary: `created the test plan “${name}”`,
        target: targetOf("test_plan", plan),
        after: logged(plan),
      };
      return { result: savedPlan(plan), entry };
    });
  },
});
