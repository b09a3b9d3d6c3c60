import { ArrowUp } from "lucide-react";
import { use } from "react";
import { Status } from "@/app/_ui/badge";
import { IconButton } from "@/app/_ui/icon-button";
import { type Branch, nameSchema, type Step } from "@/lib/engine/definition";
import { isJsonObject } from "@/lib/json";
import { branchName } from "../../../../_graph/steps";
import { patched } from "../edits";
import { CheckedInput } from "../form/checked-input";
import { ConditionField } from "../form/condition-field";
import { AddButton, RemoveButton } from "../form/parts";
import { PlaceContext } from "../references/place";
import { outcomeOf } from "../references/evaluate";
import { BLANK_CONDITION, blankBranch, blankStep, type StepType } from "../step-types";
import { Links } from "./links";

interface Props {
  step: Step;
  type: StepType;
  onChange(branches: Branch[], field?: string): void;
}

export function Branches({ step, type, onChange }: Props) {
  const { readable } = use(PlaceContext);
  const { branches = [] } = step;
  const isConditional = type.branches === "conditional";
  const change = (branch: Branch, changes: Partial<Branch>) =>
    onChange(
      branches.map((one) => (one === branch ? patched(branch, changes) : one)),
      branch.id,
    );
  const hasFallback = branches.some(({ when }) => !when);
  const missing = blankStep(type, 0).branches?.filter(
    ({ id, when }) => !when && !branches.some((one) => one.id === id) && !(isConditional && hasFallback),
  );

  function add() {
    const fallback = branches.findIndex(({ when }) => !when);
    onChange(branches.toSpliced(fallback === -1 ? branches.length : fallback, 0, blankBranch(branches)));
  }

  return (
    <>
      {branches.map((branch, index) => {
        const name = branchName(branch);
        const holds = branch.when && readable && outcomeOf(branch.when, readable);
        return (
          <div key={branch.id} role="group" aria-label={`Branch ${name}`} className="space-y-3 rounded-lg border p-3">
            <div className="flex items-start gap-1">
              <CheckedInput
                label="Branch name"
                rule={nameSchema}
                value={name}
                onChange={(next) => change(branch, { name: next })}
              />
              <div className="mt-7 flex">
                {isConditional && index > 0 && branch.when && (
                  <IconButton
                    label={`Move ${name} up`}
                    icon={ArrowUp}
                    className="disabled:hidden"
                    onClick={() => onChange(branches.toSpliced(index, 1).toSpliced(index - 1, 0, branch))}
                  />
                )}
                <RemoveButton what={`the branch ${name}`} onClick={() => onChange(branches.toSpliced(index, 1))} />
              </div>
            </div>
            {branch.when ? (
              <ConditionField
                label="When"
                schema={{}}
                value={branch.when}
                // With no condition it would become the fallback, and be taken.
                onChange={(when) => change(branch, { when: isJsonObject(when) ? when : BLANK_CONDITION })}
              />
            ) : (
              isConditional && <p className="text-xs text-muted">Taken when no other branch is.</p>
            )}
            {typeof holds === "boolean" && (
              <p className="text-xs">
                <Status tone={holds ? "good" : "neutral"}>
                  {holds ? "Holds" : "Does not hold"} for the values shown
                </Status>
              </p>
            )}
            <Links outlet={{ from: step.step_number, branch: branch.id }} next={branch.next} />
          </div>
        );
      })}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {isConditional && <AddButton onClick={add}>Add a branch</AddButton>}
        {missing?.map((branch) => (
          <AddButton key={branch.id} onClick={() => onChange([...branches, branch])}>
            Add “{branch.name}”
          </AddButton>
        ))}
      </div>
    </>
  );
}
