import { testPlans } from "@/db/schema/plans";
import { changesBetween } from "@/lib/activity/entry";
import { requireNotes } from "@/lib/browser/notes";
import { differ } from "@/lib/cases/weakening";
import * as fields from "@/lib/fields";
import { disarmPlans } from "@/lib/plans/disarm";
import { findPlan, type TestPlan } from "@/lib/plans/plans";
import { editedBy, isRow, lockPlans, targetOf } from "@/lib/plans/rows";
import { scheduleColumns } from "@/lib/plans/schedule";
import { suiteTree } from "@/lib/plans/suites";
import { resolveDevices } from "@/lib/plans/targets";
import { commit, defineTask } from "../define";
import { description, devices, disarmed, planId, scheduleField, settingFields, settingsWith } from "./fields";
import { logged, savedPlan, savedPlanSchema } from "./present-plan";

const tool = { name: "update_test_plan", action: "test_plans.updated" } as const;

export const updateTestPlan = defineTask({
  ...tool,
  toolset: "plans",
  title: "Change a test plan",
  description:
    "Changes a test plan (test_plan_id from get_test_plans). Each field that is passed is replaced whole, and the rest stay. " +
    "Pass schedule to arm it again. An execution that has started keeps the settings that it had.",
  permission: "edit",
  destructive: true,
  input: {
    test_plan_id: planId,
    name: fields.name.optional(),
    devices: devices.optional(),
    description: description.optional(),
    ...settingFields,
    schedule: scheduleField,
  },
  output: savedPlanSchema.extend({ disarmed }),
  async handle({ caller }, { test_plan_id: id, schedule, ...given }) {
    const devicesIn = given.devices && (await resolveDevices(given.devices));
    return commit(caller, tool, async (tx) => {
      await lockPlans(tx, caller.workspace.id);
      const old = await findPlan(tx, caller, id);
      const { name = old.name, description = old.description } = given;
      const edited: TestPlan = {
        ...{ ...old, name, description },
        devices: devicesIn?.(await suiteTree(tx, old.workspaceId, old.versionId), old.versionId) ?? old.devices,
        settings: settingsWith(old.settings, given),
        ...(schedule !== undefined && (await scheduleColumns(tx, caller, old, schedule))),
      };
      await requireNotes(tx, old.workspaceId, edited.settings);
      const changed = differ(old, edited);
      if (changed)
        await tx
          .update(testPlans)
          .set({ ...edited, ...editedBy(caller) })
          .where(isRow(testPlans, old));
      const steers = differ([old.devices, old.settings], [edited.devices, edited.settings]);
      const sentences = steers
        ? await disarmPlans(tx, caller, { uses: (plan) => plan.id === id, what: "the plan" })
        : [];
      const changes = changesBetween(logged(old), logged(edited));
      return {
        result: { ...savedPlan(await findPlan(tx, caller, id)), disarmed: sentences },
        entry: changed
          ? { summary: `changed the test plan “${name}”`, target: targetOf("test_plan", edited), ...changes }
          : null,
      };
    });
  },
});
