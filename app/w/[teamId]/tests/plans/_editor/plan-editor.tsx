"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Field, Input } from "@/app/_ui/field";
import { Form, type FormValues } from "@/app/_ui/form";
import { Section } from "@/app/_ui/page";
import { useAct } from "@/app/_ui/use-act";
import { useWorkspace } from "@/app/_ui/workspace";
import { LIMITS } from "@/lib/limits";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { BaseUrl, NoteFields, sharedSettings, VariablesField } from "../../_parts/run-settings";
import { SaveBar } from "../../_parts/save-bar";
import { useRowNumbers } from "../../_parts/use-row-numbers";
import type { Choices } from "./choices";
import { ScheduleFields } from "./schedule-fields";
import { blankTarget, type TargetDraft, Targets } from "./targets";

const NUMBERS = [
  {
    name: "parallel_nodes",
    of: "parallelNodes",
    label: "Parallel nodes",
    hint: "Cases at once.",
    min: 1,
    max: LIMITS.parallelNodes,
  },
  {
    name: "retries",
    of: "retries",
    label: "Retries",
    hint: "Each repeats its writes.",
    min: 0,
    max: LIMITS.caseRetries,
  },
  {
    name: "page_timeout",
    of: "pageTimeout",
    label: "Page timeout",
    hint: "In seconds.",
    min: 1,
    max: LIMITS.maxStepSeconds,
  },
  {
    name: "element_timeout",
    of: "elementTimeout",
    label: "Element timeout",
    hint: "In seconds.",
    min: 1,
    max: LIMITS.maxStepSeconds,
  },
] as const;

const Part = ({ children, ...heading }: { title: string; description?: string; children: ReactNode }) => (
  <div className="border-t pt-4">
    <Section {...heading}>
      <div className="space-y-4">{children}</div>
    </Section>
  </div>
);

interface Props {
  /** Absent for a new one. */
  plan?: ResultOf<"get_test_plan">;
  choices: Choices;
  mayEdit: boolean;
}

export function PlanEditor({ plan, choices, mayEdit }: Props) {
  const [router, { teamId = "" }] = [useRouter(), useWorkspace()];
  const saved = plan?.devices.map(({ title, browser, suiteIds }) => ({ title, browser, suite_ids: suiteIds }));
  const [targets, setTargets] = useState<TargetDraft[]>(saved ?? [blankTarget(choices)]);
  const [variables, setVariables] = useState(plan?.variables ?? {});
  const [schedule, setSchedule] = useState(plan?.schedule ?? null);
  const ifChanged = <Value,>(value: Value, old: Value | undefined) =>
    JSON.stringify(value) === JSON.stringify(old) ? undefined : value;

  const input = (values: FormValues) => ({
    name: values.text("name"),
    description: values.text("description"),
    ...Object.fromEntries(NUMBERS.map(({ name }) => [name, values.number(name)])),
    ...sharedSettings(values, variables),
    // Passing a schedule arms it, so an edit to something else must leave it out.
    schedule: ifChanged(schedule, plan?.schedule),
    ...(plan
      ? { test_plan_id: plan.id, devices: ifChanged(targets, saved) }
      : { workspace_version_id: choices.versionId, devices: targets }),
  });

  const call = useAct(plan ? "update_test_plan" : "create_test_plan", {
    success: "Plan saved",
    refresh: plan !== undefined,
    onDone: ({ id }) => plan ?? router.replace(pagesOf(teamId).testPlan(id)),
  });

  return (
    <Form guarded call={useRowNumbers(call)} input={input}>
      <fieldset disabled={!mayEdit} className="min-w-0 space-y-5">
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Name" name="name">
            <Input required defaultValue={plan?.name} />
          </Field>
          <Field label="Description" name="description">
            <Input defaultValue={plan?.description} />
          </Field>
        </div>
        <Targets choices={choices} items={targets} onChange={setTargets} />
        <Part title="Settings">
          <BaseUrl value={plan?.baseUrl} />
          <div className="grid grid-cols-2 gap-4 sm:grid-cols-4">
            {NUMBERS.map(({ name, of, label, hint, min, max }) => (
              <Field key={name} {...{ name, label, hint }}>
                <Input required type="number" {...{ min, max }} defaultValue={(plan ?? choices.defaults)[of]} />
              </Field>
            ))}
          </div>
          <NoteFields notes={choices.notes} knowledgeId={plan?.knowledgeId} personaId={plan?.personaId} />
          <VariablesField value={variables} onChange={setVariables} />
        </Part>
        <Part
          title="Schedule"
          description="Saving a new or changed schedule arms it: the plan then runs for real, as you."
        >
          <ScheduleFields schedule={schedule} onChange={setSchedule} />
        </Part>
      </fieldset>
      {mayEdit && <SaveBar>Save plan</SaveBar>}
    </Form>
  );
}
