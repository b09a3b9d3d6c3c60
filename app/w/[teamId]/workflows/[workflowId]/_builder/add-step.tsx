import { useState } from "react";
import { toast } from "sonner";
import { Chooser } from "@/app/_ui/chooser";
import { Checkbox } from "@/app/_ui/field";
import { formatNumber } from "@/app/_ui/format";
import { LIMITS } from "@/lib/limits";
import { iconOf } from "../../../_graph/step-icons";
import type { Outlet } from "../../../_graph/steps";
import { outletName } from "./connect-step";
import { useBuilder } from "./context";
import { changeStep, earlierSteps, followersOf, highestNumber, insertStep } from "./edits";
import { forPeople } from "./form/schema";
import { blankStep, type StepType } from "./step-types";

/** With no outlet it is the trigger, which replaces the one that there is. */
export interface Adding {
  outlet?: Outlet;
  /** The one follower that the new step goes before. Default: all of them. */
  before?: number;
}

const GROUPS = Object.entries({
  data: "Data",
  code: "Data",
  flow: "Flow",
  human: "Flow",
  store: "Data Stores",
  ai: "AI",
});

const groupOf = ({ key }: StepType) => GROUPS.find(([start]) => key.startsWith(`${start}/`))?.[1] ?? "Services";

export function AddStep({
  outlet,
  before,
  onAdded,
  onClose,
}: Adding & { onAdded(stepNumber: number): void; onClose(): void }) {
  const { definition, stepTypes, edit, select } = useBuilder();
  const [beside, setBeside] = useState(false);
  const followers = outlet ? followersOf(definition, outlet).filter((to) => to === (before ?? to)) : [];
  const trigger = definition.steps.find(({ key }) => stepTypes.get(key)?.effect === "trigger");

  function add(type: StepType) {
    let step = blankStep(type, highestNumber(definition) + 1);
    if (!outlet && trigger) {
      if (trigger.key === type.key) return;
      const name = trigger.name === stepTypes.get(trigger.key)?.title ? type.title : trigger.name;
      step = trigger;
      const cleared = { params: undefined, testingData: undefined, outputPinned: undefined };
      edit((now) => changeStep(now, trigger.step_number, { key: type.key, name, ...cleared }));
    } else if (definition.steps.length >= LIMITS.stepsPerWorkflow) {
      return void toast.error(
        `A workflow has at most ${formatNumber(LIMITS.stepsPerWorkflow)} steps. Move some into a subflow.`,
      );
    } else {
      const first = outlet
        ? []
        : definition.steps.filter((one) => earlierSteps(definition, one.step_number).length === 0);
      const displaced = outlet ? followers : first.slice(0, 1).map((one) => one.step_number);
      // What followed now needs the first branch, such as an approval. After a loop it still runs once.
      const through = type.loopBranch ? undefined : step.branches?.[0]?.id;
      if (!edit((now) => insertStep(now, step, outlet, beside ? [] : displaced, through))) return;
    }
    select(step.step_number, "settings");
    onAdded(step.step_number);
  }

  const offered = [...stepTypes.values()].filter(({ effect }) => (effect === "trigger") === !outlet);
  return (
    <Chooser
      title={outlet ? `Add a step after ${outletName(definition, outlet)}` : "Choose the trigger"}
      choices={offered.map((type) => ({
        id: type.key,
        label: type.title,
        group: outlet && groupOf(type),
        detail: forPeople(type.description),
        icon: iconOf(type.key),
      }))}
      onPick={(key) => offered.filter((type) => type.key === key).forEach(add)}
      onClose={onClose}
      footer={
        followers.length > 0 && (
          <Checkbox
            label="Beside what follows, not before it"
            checked={beside}
            onChange={({ target }) => setBeside(target.checked)}
          />
        )
      }
    />
  );
}
