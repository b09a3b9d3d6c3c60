// The Digital Form Builder's JSON and DEFRA's versions of it, as far as it bears on a journey. All else is let through.
import { z } from "zod";
import type { JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { choiceId } from "../model/names";

/** Their designers save an unset value as "" or null. */
const perhaps = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (value === "" || value === null ? undefined : value), schema.optional());
const text = perhaps(z.string());
const list = <Item extends z.ZodType>(item: Item) => perhaps(z.array(item)).transform((items) => items ?? []);
const bag = perhaps(z.record(z.string(), z.unknown())).transform((value) => (value ?? {}) as JsonObject);

const item = z.object({
  id: text,
  value: choiceId,
  text,
  label: text,
  condition: text,
  conditional: z.unknown().optional(),
  extensions: z.unknown().optional(),
});

const items = list(item).refine(
  ({ length }) => length <= LIMITS.fieldChoices,
  `A list has at most ${LIMITS.fieldChoices} items`,
);

const leaf = z.object({
  type: z.string(),
  id: text,
  name: text,
  title: text,
  hint: text,
  list: text,
  values: perhaps(z.object({ list: text, items })),
  options: bag,
  schema: bag,
});
const component = leaf.extend({ children: list(leaf) });
export type Component = z.infer<typeof leaf>;

const event = perhaps(z.object({ options: bag }));

const page = z.object({
  path: z.string().min(1),
  title: text,
  controller: text,
  section: text,
  condition: text,
  repeatField: text,
  repeat: perhaps(z.object({ options: bag, schema: bag })),
  options: bag,
  events: perhaps(z.object({ onLoad: event, onSave: event })),
  components: list(component),
  next: list(z.object({ path: text, condition: text, redirect: text })),
});
export type SourcePage = z.infer<typeof page>;

export const sourceSchema = z.object({
  name: text,
  engine: perhaps(z.enum(["V1", "V2"])),
  startPage: text,
  pages: z.array(page).min(1),
  lists: list(z.object({ id: text, name: text, type: text, items })),
  conditions: list(
    z.object({
      id: text,
      name: text,
      displayName: text,
      coordinator: text,
      value: z.unknown().optional(),
      items: z.unknown().optional(),
    }),
  ),
  outputs: list(z.object({ name: text, type: text, emailAddress: text, outputConfiguration: bag })),
  outputEmail: text,
  declaration: text,
  skipSummary: perhaps(z.boolean()),
  fees: perhaps(z.array(z.unknown())),
  version: z.unknown().optional(),
});
export type Source = z.infer<typeof sourceSchema>;

/** Only the original has these keys. DEFRA's engine differs in how it treats a question that was not answered. */
export const isOriginal = ({ engine, fees, version, skipSummary }: Source) =>
  engine === undefined && [fees, version, skipSummary].some((key) => key !== undefined);

/** A number, which their designers often save as text. */
export function numberIn(value: unknown): number | undefined {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

export const textIn = (value: unknown) => (typeof value === "string" && value !== "" ? value : undefined);

/** Their text, which must not be read as one of our templates. */
export const verbatim = (text: string) => text.replaceAll("{{", '{{ "{{" }}');

/** Thrown for what cannot be modelled. */
export class Unsupported extends Error {}
