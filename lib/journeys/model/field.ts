import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";
import { LIMITS } from "@/lib/limits";
import { choiceId, key, label, unsupported, when } from "./names";

export const FIELD_TYPES = [
  "text",
  "email",
  "phone",
  "url",
  "number",
  "boolean",
  "declaration",
  "choice",
  "choices",
  "date",
  "monthYear",
  "time",
  "dateTime",
  "address",
  "group",
  "files",
  "features",
] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

const count = z.int().min(0).max(100_000).optional();
const bound = z.union([z.number(), z.string()]).optional();

const shared = {
  id: key,
  label: label.optional(),
  required: z.boolean().optional().describe("Default: true."),
  min: bound,
  max: bound,
  decimals: z.int().min(0).max(15).optional(),
  minLength: count,
  maxLength: count,
  pattern: z.string().optional(),
};

export const fieldSchema = z.strictObject({
  ...shared,
  type: z.enum(FIELD_TYPES),
  alias: key.optional().describe("Another ID that a scenario can answer it by."),
  hint: label.optional(),
  multiline: z.boolean().optional(),
  when: when.optional(),
  default: anyJson.optional(),
  example: anyJson.optional(),
  maxWords: count,
  minItems: count,
  maxItems: count,
  maxDaysInPast: count,
  maxDaysInFuture: count,
  accept: z.array(z.string()).optional(),
  choices: z
    .array(
      z.strictObject({
        id: choiceId,
        label: label.optional(),
        when: when.optional(),
        exclusive: z.boolean().optional(),
      }),
    )
    .max(LIMITS.fieldChoices)
    .optional(),
  choicesFrom: z.string().optional().describe("A template that gives a list of IDs, or of {id, label}."),
  parts: z
    .array(z.strictObject({ ...shared, type: z.enum(["text", "number"]) }))
    .max(20)
    .optional(),
  checks: z.array(z.strictObject({ must: when, message: label })).optional(),
  unsupported,
});
export type FieldDefinition = z.infer<typeof fieldSchema>;

const line = (id: string, label: string, required: boolean): FieldDefinition => ({
  id,
  label,
  required,
  type: "text",
  maxLength: 100,
});

const ADDRESS: FieldDefinition[] = [
  line("addressLine1", "Address line 1", true),
  line("addressLine2", "Address line 2", false),
  line("town", "Town or city", true),
  line("county", "County", false),
  {
    ...line("postcode", "Postcode", true),
    pattern: "^[A-Za-z]{1,2}\\d[A-Za-z\\d]?\\s?\\d[A-Za-z]{2}$",
    example: "SW1A 1AA",
  },
];

export const partsOf = (field: FieldDefinition): FieldDefinition[] =>
  field.parts ?? (field.type === "address" ? ADDRESS : []);
