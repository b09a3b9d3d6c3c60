// A JSON Schema as a list of named fields. Keywords that it has no control for are kept.
import type { ReactNode } from "react";
import { Checkbox, Input } from "@/app/_ui/field";
import { member, type Value } from "@/lib/engine/values";
import type { JsonObject } from "@/lib/json";
import { patched } from "../edits";
import { ListField, MapField } from "./collections";
import { Options } from "./parts";
import { objectIn, type ValueProps } from "./schema";

const TYPES: [Value, string][] = [
  ["string", "Text"],
  ["number", "Number"],
  ["integer", "Whole number"],
  ["boolean", "True or false"],
  ["array", "List"],
  ["object", "Fields"],
];

const NEW_FIELD = { shape: { type: "string" }, required: false };

function Shape({ label, value, onChange }: Omit<ValueProps, "schema">) {
  const shape = objectIn(value);
  const set = (changes: Partial<JsonObject>) => onChange(patched(shape, changes));
  const others = { properties: undefined, required: undefined, items: undefined, enum: undefined };
  return (
    <div className="space-y-1.5">
      <Options
        label={`Type of ${label}`}
        value={shape.type}
        options={TYPES}
        none="Anything"
        onChange={(type) => set({ ...others, type })}
      />
      {shape.type === "object" && (
        <ShapeField label={label} schema={{}} value={shape} onChange={(next) => onChange(next ?? { type: "object" })} />
      )}
      {shape.type === "array" && (
        <Shape label={`each of ${label}`} value={shape.items} onChange={(items) => set({ items })} />
      )}
      {shape.enum !== undefined && (
        <ListField
          label={`the choices of ${label}`}
          schema={{ items: shape.type === "string" ? { type: "string" } : {} }}
          value={shape.enum}
          onChange={(choices) => set({ enum: member(choices, "length") === 0 ? undefined : choices })}
        />
      )}
    </div>
  );
}

function Row({ label, value, onChange, heading, action }: ValueProps & Record<"heading" | "action", ReactNode>) {
  const row = objectIn(value);
  const shape = objectIn(row.shape);
  const set = (changes: Partial<JsonObject>) => onChange({ ...row, shape: patched(shape, changes) });
  return (
    <div className="space-y-1.5">
      <div className="flex items-start gap-1">
        <div className="min-w-0 flex-1">{heading}</div>
        {action}
      </div>
      <Shape label={label} value={shape} onChange={(next = {}) => onChange({ ...row, shape: next })} />
      <Input
        aria-label={`Description of ${label}`}
        placeholder="Description"
        value={typeof shape.description === "string" ? shape.description : ""}
        onChange={({ target }) => set({ description: target.value || undefined })}
      />
      <div className="flex gap-4">
        <Checkbox
          label="Required"
          checked={row.required === true}
          onChange={({ target }) => onChange({ ...row, required: target.checked })}
        />
        {shape.type === "string" && (
          <Checkbox
            label="One of a list"
            checked={shape.enum !== undefined}
            onChange={({ target }) => set({ enum: target.checked ? [""] : undefined })}
          />
        )}
      </div>
    </div>
  );
}

export function ShapeField({ label, value, onChange }: ValueProps) {
  const schema = objectIn(value);
  const required = Array.isArray(schema.required) ? schema.required : [];
  const fields = Object.entries(objectIn(schema.properties));
  const rows = Object.fromEntries(fields.map(([name, shape]) => [name, { shape, required: required.includes(name) }]));

  function set(next: Value) {
    const entries = Object.entries(objectIn(next)).map(([name, row]) => [name, objectIn(row)] as const);
    const needed = [
      ...required.filter((name) => !fields.some(([known]) => known === name)),
      ...entries.filter(([, row]) => row.required).map(([name]) => name),
    ];
    const changed = patched<JsonObject>(
      { type: "object", ...schema },
      {
        properties:
          entries.length > 0 ? Object.fromEntries(entries.map(([name, row]) => [name, row.shape ?? {}])) : undefined,
        required: needed.length > 0 ? needed : undefined,
      },
    );
    onChange(Object.keys(changed).length > 1 ? changed : undefined);
  }
  return <MapField label={label} schema={{}} value={rows} onChange={set} blank={NEW_FIELD} Field={Row} />;
}
