import type { Value } from "@/lib/engine/values";
import type { FieldDefinition } from "@/lib/journeys/model/field";
import type { Choice } from "@/lib/journeys/model/form";
import type { Json } from "@/lib/json";

export interface ControlProps {
  source: FieldDefinition;
  value: Value;
  choices: Choice[];
  onChange(value: Json): void;
  /** For a control that is a single box. */
  aria: { "aria-labelledby": string; "aria-describedby"?: string; "aria-invalid"?: true };
  /** The part that was refused. */
  faultyPart?: string;
}

export const textOf = (value: Value) =>
  typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
export const listOf = (value: Value) => (Array.isArray(value) ? value : textOf(value) === "" ? [] : [value ?? null]);
