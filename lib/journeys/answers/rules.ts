// What the readers of every type of answer share.
import type { Json } from "@/lib/json";
import type { FieldDefinition } from "../model/field";
import type { Choice } from "../model/form";

export const ERROR_CODES = [
  ...["required", "format", "min", "max", "decimals", "minLength", "maxLength", "maxWords", "pattern", "choice"],
  ...["exclusive", "minItems", "maxItems", "accept", "check", "minRows", "maxRows", "taskIncomplete"],
];

export class Invalid {
  constructor(
    readonly code: string,
    /** Follows the field's label. */
    readonly fault: string,
    readonly part?: string,
  ) {}
}

export interface Setting {
  today: string;
  /** Those on offer now. */
  choices: Choice[];
}

/** Takes a field's rules once, and then reads any number of answers that are not blank. */
export type Reader = (field: FieldDefinition) => (given: Json, setting: Setting) => Json | Invalid;

export const notA = (what: string) => new Invalid("format", `must be ${what}`);

export function outside<Bound extends string | number>(
  value: Bound,
  min: Bound | undefined,
  max: Bound | undefined,
  code = "",
  unit = "",
) {
  if (min !== undefined && value < min) return new Invalid(`min${code}`, `must be at least ${min}${unit}`);
  if (max !== undefined && value > max) return new Invalid(`max${code}`, `must be at most ${max}${unit}`);
}
