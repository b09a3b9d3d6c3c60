import { type ReactNode, useId } from "react";
import { member, type Value } from "@/lib/engine/values";
import type { JsonObject } from "@/lib/json";
import { patched } from "../edits";
import { type Place, PlaceContext } from "../references/place";
import { Fault, RemoveButton } from "./parts";
import { forPeople, labelOf, type Schema, type ValueProps } from "./schema";
import { ValueField } from "./value-field";

/** A value with its label and its hint. */
export function Labelled({ required, ...field }: ValueProps & { required?: boolean; action?: ReactNode }) {
  const id = useId();
  const hint = forPeople(field.schema.description);
  const heading = (
    <div className="flex items-baseline gap-1.5">
      <label htmlFor={id} className="font-medium">
        {field.label}
      </label>
      {required && field.value === undefined && <span className="text-xs text-muted">Required</span>}
    </div>
  );
  return (
    <div className="min-w-0 space-y-1.5">
      <ValueField {...field} id={id} heading={heading} />
      {hint && <p className="text-xs text-muted">{hint}</p>}
    </div>
  );
}

interface PropertiesProps {
  schema: Schema;
  value: JsonObject;
  onChange(value: JsonObject, name: string): void;
  placeOf?(name: string): Place;
}

/** A field for each property, and one for any name that the schema lacks, so that it can be removed. */
export function Properties({ schema: { properties = {}, required = [] }, value, onChange, placeOf }: PropertiesProps) {
  const names = new Set([...Object.keys(properties), ...Object.keys(value)]);
  return [...names].map((name) => {
    const schema = Object.hasOwn(properties, name) ? properties[name] : undefined;
    const set = (next: Value) => onChange(patched(value, { [name]: next }), name);
    const field = schema ? (
      <Labelled
        key={name}
        label={schema.title ?? labelOf(name)}
        schema={schema}
        required={required.includes(name)}
        value={member(value, name)}
        onChange={set}
      />
    ) : (
      <div key={name} className="flex items-center justify-between gap-2">
        <Fault>“{name}” is no setting of this step.</Fault>
        <RemoveButton what={name} onClick={() => set(undefined)} />
      </div>
    );
    return placeOf ? (
      <PlaceContext key={name} value={placeOf(name)}>
        {field}
      </PlaceContext>
    ) : (
      field
    );
  });
}
