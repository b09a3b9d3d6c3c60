import { Checkbox, Field, Select, VERBATIM } from "@/app/_ui/field";
import { type Step, stepSchema } from "@/lib/engine/definition";
import { patched } from "../edits";
import { CheckedInput } from "../form/checked-input";
import { Labelled } from "../form/properties";
import { PlaceContext } from "../references/place";
import type { StepType } from "../step-types";

const { saveAs, timeoutSeconds, retry: retrySchema } = stepSchema.shape;
const { attempts, backoffMs } = retrySchema.unwrap().shape;

interface Props {
  step: Step;
  type: StepType;
  onChange(changes: Partial<Step>): void;
}

/** What any step may have. */
export function StepOptions({ step, type, onChange }: Props) {
  const { retry } = step;
  const runs = type.effect !== "trigger";
  return (
    <>
      {((runs && !type.branches) || step.forEach !== undefined) && (
        <Labelled
          label="Run for each item of"
          schema={{
            type: "string",
            description: "A reference to a list. The step then reads $item, and gives a list.",
          }}
          value={step.forEach}
          onChange={(list) => onChange({ forEach: typeof list === "string" ? list : undefined })}
        />
      )}
      <CheckedInput
        {...VERBATIM}
        label="Save the output as"
        hint="Later steps read it as @.name."
        rule={saveAs}
        value={step.saveAs}
        onChange={(name) => onChange({ saveAs: name })}
      />
      {(runs || retry || step.onError) && (
        <>
          <div className="flex gap-3">
            <CheckedInput
              label="Tries"
              inputMode="numeric"
              placeholder="1"
              rule={attempts.optional()}
              value={retry?.attempts}
              onChange={(tries) => onChange({ retry: tries ? { ...retry, attempts: tries } : undefined })}
            />
            <CheckedInput
              label="First wait (ms)"
              inputMode="numeric"
              placeholder="1000"
              disabled={!retry}
              rule={backoffMs}
              value={retry?.backoffMs}
              onChange={(wait) => onChange({ retry: retry && patched(retry, { backoffMs: wait }) })}
            />
            <CheckedInput
              label="Time limit (s)"
              inputMode="decimal"
              rule={timeoutSeconds}
              value={step.timeoutSeconds}
              onChange={(seconds) => onChange({ timeoutSeconds: seconds })}
            />
          </div>
          <Field label="If it fails">
            <Select
              value={step.onError ?? "fail"}
              onChange={({ target }) => onChange({ onError: target.value === "continue" ? "continue" : undefined })}
            >
              <option value="fail">Stop the run</option>
              <option value="continue">Go on, with a warning</option>
            </Select>
          </Field>
        </>
      )}
      <PlaceContext value={{}}>
        <Labelled
          label="Sample output"
          schema={{
            type: ["object", "array", "string", "number", "boolean", "null"],
            description: `It gives: ${type.output}`,
          }}
          value={step.testingData}
          onChange={(testingData) =>
            onChange({ testingData, ...(testingData === undefined && { outputPinned: undefined }) })
          }
        />
      </PlaceContext>
      {(step.testingData !== undefined || step.outputPinned) && (
        <Checkbox
          label="Pin the sample"
          hint="Tests use it in place of running the step. Live runs and cases ignore it."
          checked={Boolean(step.outputPinned)}
          onChange={({ target }) => onChange({ outputPinned: target.checked || undefined })}
        />
      )}
    </>
  );
}
