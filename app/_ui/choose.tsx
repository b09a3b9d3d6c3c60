"use client";

import { Field, Select } from "./field";

export interface ChooseProps<Value> {
  label: string;
  value: Value;
  options: Value[];
  nameOf(value: Value): string;
  onChange(value: Value): void;
}

/** A value that is not among the options, such as a step that has since gone, is shown too, and so is kept. */
export function Choose<Value>({ label, value, options, nameOf, onChange }: ChooseProps<Value>) {
  const at = options.findIndex((option) => JSON.stringify(option) === JSON.stringify(value));
  return (
    <Field label={label}>
      <Select value={at} onChange={({ target }) => onChange(options[Number(target.value)] ?? value)}>
        {at === -1 && <option value={-1}>{nameOf(value)}</option>}
        {options.map((option, index) => (
          <option key={index} value={index}>
            {nameOf(option)}
          </option>
        ))}
      </Select>
    </Field>
  );
}
