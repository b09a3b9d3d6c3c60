import { use } from "react";
import { CodeEditor } from "@/app/_ui/code-editor";
import { readTyped } from "@/app/_ui/typed-json";
import type { Value } from "@/lib/engine/values";
import { BuilderContext } from "../context";
import { Fault } from "./parts";
import type { ValueProps } from "./schema";
import { useTyped } from "./use-typed";

const show = (value: Value): { text: string; fault?: string } => ({ text: JSON.stringify(value, null, 2) ?? "" });

/** For those who would sooner paste a value than build it. */
export function JsonEditor({ label, value, onChange }: ValueProps) {
  const readOnly = use(BuilderContext)?.readOnly;
  const { typed, set, keep } = useTyped(value, show, onChange);
  function take(text: string) {
    const { value: parsed, fault } = text.trim() ? readTyped(text) : {};
    if (fault) keep({ text, fault: `Not saved. ${fault}` });
    else set({ text }, parsed);
  }
  return (
    <div className="space-y-1">
      <CodeEditor
        language="json"
        {...{ label, readOnly }}
        value={typed.text}
        invalid={Boolean(typed.fault)}
        onChange={take}
      />
      <Fault>{typed.fault}</Fault>
    </div>
  );
}
