import { Chooser } from "@/app/_ui/chooser";
import type { Definition } from "@/lib/engine/definition";
import { iconOf } from "../../../_graph/step-icons";
import { branchName, type Outlet, stepTitle } from "../../../_graph/steps";
import { type Builder, useBuilder } from "./context";
import { earlierSteps, followersOf, stepOf } from "./edits";

export function outletName(definition: Definition, { from, branch }: Outlet) {
  const step = stepOf(definition, from);
  const held = step?.branches?.find(({ id }) => id === branch);
  return `${step ? stepTitle(step) : from}${held ? `: ${branchName(held)}` : ""}`;
}

/** For each step, why the outlet cannot lead to it. */
export function whyNotLink(definition: Definition, stepTypes: Builder["stepTypes"], outlet: Outlet) {
  const earlier = new Set([outlet.from, ...earlierSteps(definition, outlet.from).map((step) => step.step_number)]);
  const linked = followersOf(definition, outlet);
  return (to: number) => {
    if (stepTypes.get(stepOf(definition, to)?.key ?? "")?.effect === "trigger") return "Nothing can lead to a trigger.";
    if (earlier.has(to)) return "That link would make a cycle. To repeat steps, use a Repeater.";
    if (linked.includes(to)) return "Those two are linked already.";
  };
}

export function ConnectStep({
  outlet,
  onPick,
  onClose,
}: {
  outlet: Outlet;
  onPick(to: number): void;
  onClose(): void;
}) {
  const { definition, stepTypes } = useBuilder();
  const whyNot = whyNotLink(definition, stepTypes, outlet);
  const choices = definition.steps
    .filter((step) => !whyNot(step.step_number))
    .map((step) => ({ id: String(step.step_number), label: stepTitle(step), icon: iconOf(step.key) }));
  return (
    <Chooser
      title={`Connect ${outletName(definition, outlet)} to`}
      choices={choices}
      onPick={(id) => onPick(Number(id))}
      onClose={onClose}
    />
  );
}
