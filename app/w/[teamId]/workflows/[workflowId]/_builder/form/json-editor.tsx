import { use } from "react";
import { CodeEditor } from "@/app/_ui/code-editor";
import type { Value } from "@/lib/engine/values";
import { messageOf } from "@/lib/errors";
import { parseKeepingIds } from "@/lib/json";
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
    try {
      set({ text }, text.trim() ? parseKeepingIds(text) : undefined);
    } catch (error) {
      keep({ text, fault: `This is not JSON yet, so it is not saved. ${messageOf(error)}` });
    }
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
