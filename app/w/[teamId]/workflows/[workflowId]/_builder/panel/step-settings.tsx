import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Fieldset } from "@/app/_ui/field";
import { nameSchema, type Step } from "@/lib/engine/definition";
import { useCommands } from "../commands";
import { useBuilder } from "../context";
import { changeStep } from "../edits";
import { CheckedInput } from "../form/checked-input";
import { Properties } from "../form/properties";
import { forPeople, type Schema } from "../form/schema";
import { type Place, PlaceContext } from "../references/place";
import { readableAt, withItemOf } from "../references/scope";
import { Branches } from "./branches";
import { Links } from "./links";
import { Problems } from "./problems";
import { StepOptions } from "./step-options";

const OPTIONS = ["forEach", "saveAs", "retry", "onError", "timeoutSeconds", "outputPinned"] as const;

export function StepSettings() {
  const builder = useBuilder();
  const commands = useCommands();
  const { selected: step, stepTypes, problems, edit, readOnly } = builder;
  const [showsOptions, showOptions] = useState(OPTIONS.some((option) => step?.[option] !== undefined));
  const type = step && stepTypes.get(step.key);
  if (!step || !type) return null;

  const { step_number: number, params = {} } = step;
  const change = (changes: Partial<Step>, field = "") =>
    edit((now) => changeStep(now, number, changes), `${number} ${Object.keys(changes).join()} ${field}`);
  const outer = readableAt(builder, step);
  const inner = step.forEach ? withItemOf(step.forEach, outer) : outer;
  const schema = type.paramsSchema as Schema;
  // A step that goes through a list itself gives its other params each item.
  const perItem = schema.properties?.items || schema.properties?.where ? withItemOf(params.items, inner) : inner;
  const placeOf = (name: string): Place => ({
    readable: type.literalParams?.includes(name) ? undefined : name === "items" ? inner : perItem,
    takesSecrets: type.secretParams?.includes(name),
    isUrl: type.urlParams?.includes(name),
  });

  return (
    <PlaceContext value={{ readable: outer }}>
      <fieldset disabled={readOnly} data-settings={number} className="min-w-0 space-y-4">
        <CheckedInput
          label="Name"
          hint={`${type.title}. ${forPeople(type.description)}`}
          rule={nameSchema}
          value={step.name}
          onChange={(name) => change({ name })}
        />
        {type.effect === "trigger" && !readOnly && (
          <Button size="sm" onClick={() => commands.add({})}>
            Change the trigger
          </Button>
        )}
        <Properties
          key={step.key}
          schema={schema}
          value={params}
          placeOf={placeOf}
          onChange={(next, name) => change({ params: next }, name)}
        />
        {(type.branches ?? step.branches?.length) ? (
          <Branches step={step} type={type} onChange={(branches, field) => change({ branches }, field)} />
        ) : null}
        <Fieldset
          legend={
            type.branches === "conditional"
              ? "Then, whichever branch is taken"
              : type.loopBranch
                ? "After the last item"
                : "Then"
          }
        >
          <Links outlet={{ from: number }} next={step.next} />
        </Fieldset>
        <details
          open={showsOptions}
          onToggle={({ currentTarget }) => showOptions(currentTarget.open)}
          className="border-t pt-3"
        >
          <summary className="rounded py-0.5 font-medium">More options</summary>
          <div className="mt-3 space-y-4">
            {showsOptions && <StepOptions step={step} type={type} onChange={change} />}
          </div>
        </details>
      </fieldset>
      {/* At the foot, so that a problem that comes or goes never moves the field being typed in. */}
      <div
        tabIndex={0}
        className="sticky -bottom-4 -mx-4 -mb-4 max-h-40 overflow-y-auto bg-surface p-3 -outline-offset-2 empty:hidden"
      >
        <Problems problems={problems.filter(({ stepNumber }) => stepNumber === number)} />
      </div>
    </PlaceContext>
  );
}
