import { useState } from "react";
import { Choose } from "@/app/_ui/choose";
import { Checkbox } from "@/app/_ui/field";
import { Rows } from "@/app/_ui/rows";
import type { Expectation } from "@/lib/browser/steps";
import { Amount, Text } from "./inputs";
import { type Action, ACTIONS, asAction, asCheck, blankStep, CHECKS, type StepDraft } from "./step-draft";
import { TargetFields, TargetOptions } from "./target-fields";

/** The one text that an action takes, if any. */
const TEXTS = [
  { field: "url", label: "Address or path", placeholder: "/sign-in" },
  { field: "value", label: "With" },
  { field: "option", label: "Option" },
  { field: "key", label: "Key", placeholder: "Enter" },
  { field: "text", label: "What to do or check", placeholder: "Add the first product to the basket" },
] satisfies { field: keyof StepDraft; label: string; placeholder?: string }[];

const WITHOUT_TARGET: Partial<Record<Action, string>> = {
  press: "Whatever has the focus",
  wait: "Nothing: a set time",
};

const FIELDS = "grid gap-3 sm:auto-cols-fr sm:grid-flow-col";

function Step(props: { step: StepDraft; resolved?: string; patch(changes: Partial<StepDraft>): void }) {
  const { step, resolved, patch } = props;
  const { action, target, that, is, partial, seconds, timeoutSeconds } = step;
  const [hasOptions] = useState(Boolean(timeoutSeconds ?? partial ?? target?.nth ?? target?.frame ?? target?.partial));
  return (
    <div className="col-span-full space-y-2">
      <div className="grid gap-3 lg:grid-cols-[8.5rem_1fr]">
        <Choose
          label="Action"
          value={action}
          options={Object.keys(ACTIONS) as Action[]}
          nameOf={(one) => ACTIONS[one]}
          onChange={(next) => patch(asAction(step, next))}
        />
        <div className={FIELDS}>
          {(target ?? WITHOUT_TARGET[action]) && (
            <TargetFields
              target={target}
              none={WITHOUT_TARGET[action]}
              onChange={(target) => patch({ target, seconds: action === "wait" && !target ? 1 : undefined })}
            />
          )}
          {TEXTS.filter(({ field }) => step[field] !== undefined).map(({ field, ...words }) => (
            <Text
              key={field}
              {...words}
              required={field !== "value"}
              value={step[field]}
              onText={(text) => patch({ [field]: text })}
            />
          ))}
          {action === "wait" && !target && (
            <Amount required label="Seconds" step="any" value={seconds} onAmount={(seconds) => patch({ seconds })} />
          )}
          {that && (
            <Choose
              label="That"
              value={that}
              options={Object.keys(CHECKS) as Expectation["that"][]}
              nameOf={(one) => CHECKS[one]}
              onChange={(next) => patch(asCheck(step, next))}
            />
          )}
          {is !== undefined && <Text label="Expected" value={String(is)} onText={(is) => patch({ is })} />}
        </div>
      </div>
      {action === "plain" && (
        <p className="text-xs text-muted wrap-anywhere">
          {resolved ? `Last resolved to: ${resolved}` : "The workspace's model turns this into one step when it runs."}
        </p>
      )}
      <details open={hasOptions}>
        <summary className="w-fit py-1 text-xs text-muted">Options</summary>
        <div className="mt-1 grid gap-3 sm:grid-cols-3">
          <Amount
            label="Timeout, in seconds"
            placeholder="The plan's"
            step="any"
            value={timeoutSeconds}
            onAmount={(timeoutSeconds) => patch({ timeoutSeconds })}
          />
          {target && <TargetOptions target={target} onChange={(target) => patch({ target })} />}
          {is !== undefined && that !== "count" && (
            <Checkbox
              label="What is expected may be only a part of it, in any case"
              className="col-span-full"
              checked={partial ?? false}
              onChange={(event) => patch({ partial: event.target.checked || undefined })}
            />
          )}
        </div>
      </details>
    </div>
  );
}

interface Props {
  items: StepDraft[];
  resolved: Map<string, string>;
  onChange(items: StepDraft[]): void;
}

export const Steps = ({ resolved, ...list }: Props) => (
  <Rows<StepDraft>
    {...list}
    ordered
    title="Steps"
    description="The first opens a page, and each waits for its element. Texts may hold {{ @.variables.NAME }}, and what is typed into a field {{ $secret.NAME }}."
    noun="Step"
    adds={{
      "Add step": blankStep(list.items.length === 0 ? "open" : "click"),
      "Add check": blankStep("expect"),
      "Add plain words": blankStep("plain"),
    }}
  >
    {(step, patch) => <Step step={step} patch={patch} resolved={resolved.get(step.text ?? "")} />}
  </Rows>
);
