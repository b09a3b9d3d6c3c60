import type { ComponentType } from "react";
import { CodeEditor } from "@/app/_ui/code-editor";
import { isJsonObject } from "@/lib/json";
import type { Editor } from "@/lib/steps/editors";
import { useBuilder } from "../context";
import { ConditionField } from "./condition-field";
import { NamePicker, StepPicker, ToolPicker, WorkflowPicker } from "./pickers";
import type { Schema, ValueProps } from "./schema";
import { ShapeField } from "./shape-field";

function Code({ label, schema, value, onChange }: ValueProps) {
  const { readOnly, selected } = useBuilder();
  const inputs = selected?.params?.inputs;
  return (
    <CodeEditor
      {...{ label, readOnly }}
      language={schema["x-editor"] === "sql" ? "sql" : "javascript"}
      rows={8}
      words={isJsonObject(inputs) ? ["inputs", ...Object.keys(inputs)] : []}
      value={typeof value === "string" ? value : ""}
      onChange={(text) => onChange(text || undefined)}
    />
  );
}

/** The control that a schema asks for by name, if it does. */
export function editorFor({ "x-editor": name }: Schema) {
  const editors: Partial<Record<Editor, ComponentType<ValueProps>>> = {
    condition: ConditionField,
    javascript: Code,
    sql: Code,
    schema: ShapeField,
    store: NamePicker,
    model: NamePicker,
    workflow: WorkflowPicker,
    step: StepPicker,
    tool: ToolPicker,
  };
  return name?.startsWith("integration:") ? NamePicker : name && editors[name];
}
