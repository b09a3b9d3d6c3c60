// Answers that are picked or listed: choices, files and places.
import { z } from "zod";
import { member } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import type { FieldDefinition } from "../model/field";
import type { Choice } from "../model/form";
import { Invalid, notA, outside, type Reader, type Setting } from "./rules";

const indexes = new WeakMap<Choice[], Map<string, Choice>>();

/** By its ID as text, which is how a browser posts it: "2" picks the choice 2. */
function chosen(given: Json, { choices }: Setting) {
  let index = indexes.get(choices);
  if (!index) indexes.set(choices, (index = new Map(choices.map((one) => [String(one.id), one]))));
  return typeof given === "object" ? undefined : index.get(String(given));
}

const notOffered = () => new Invalid("choice", "must be one of the choices on offer");

const itemsOf = (given: Json) => (Array.isArray(given) ? given : [given]);

const counted = (items: Json[], { minItems, maxItems }: FieldDefinition) =>
  outside(items.length, minItems, maxItems, "Items", " items") ?? items;

export const choice: Reader = () => (given, setting) => chosen(given, setting)?.id ?? notOffered();

export const choices: Reader = (field) => (given, setting) => {
  const picked = new Set<Json>();
  let alone: Choice | undefined;
  for (const item of itemsOf(given)) {
    const one = chosen(item, setting);
    if (!one) return notOffered();
    if (one.exclusive) alone ??= one;
    picked.add(one.id);
  }
  if (alone && picked.size > 1) return new Invalid("exclusive", `cannot have "${alone.id}" with another choice`);
  return counted([...picked], field);
};

const listOf =
  (read: (given: Json, field: FieldDefinition) => Json | Invalid): Reader =>
  (field) =>
  (given) => {
    const items = itemsOf(given).map((item) => read(item, field));
    return items.find((item) => item instanceof Invalid) ?? counted(items as Json[], field);
  };

const fileSchema = z.strictObject({ name: z.string().min(1), type: z.string().optional() });

export const files = listOf((given, { accept }) => {
  const value = fileSchema.safeParse(typeof given === "string" ? { name: given } : given).data;
  if (!value) return notA("files, each as {name, type}");
  const allows = (kind: string) =>
    kind.startsWith(".")
      ? value.name.toLowerCase().endsWith(kind.toLowerCase())
      : kind.endsWith("/*")
        ? value.type?.startsWith(kind.slice(0, -1))
        : value.type === kind;
  return !accept || accept.some(allows) ? value : new Invalid("accept", `must have the type ${accept.join(" or ")}`);
});

export const features = listOf((given) =>
  member(given, "type") === "Feature" && Array.isArray(member(member(given, "geometry"), "coordinates"))
    ? given
    : notA("GeoJSON features"),
);
