"use client";

import { type ComponentProps, useState } from "react";
import { Field, Textarea } from "@/app/_ui/field";
import { readTyped, readTypedObject } from "@/app/_ui/typed-json";
import type { Json } from "@/lib/json";

interface CheckedProps extends Omit<ComponentProps<typeof Field>, "children"> {
  initial: string;
  required?: boolean;
  rows?: number;
  placeholder?: string;
  /** Takes the text, or says what is wrong with it. */
  take(text: string): string | undefined;
}

/** Keeps what was typed, says at once what is wrong with it, and holds the form back until it is right. */
export function CheckedField({ initial, take, required, rows = 2, placeholder, hint, ...field }: CheckedProps) {
  const [fault, setFault] = useState("");
  return (
    <Field {...field} hint={fault ? <span className="text-bad">{fault}</span> : hint}>
      <Textarea
        {...{ required, rows, placeholder }}
        {...(fault && { "aria-invalid": true })}
        defaultValue={initial}
        spellCheck={false}
        className="field-sizing-content max-h-72 min-h-8 font-mono text-xs/5"
        onChange={({ target }) => {
          const found = take(target.value) ?? "";
          target.setCustomValidity(found);
          setFault(found);
        }}
      />
    </Field>
  );
}

interface JsonProps extends Omit<CheckedProps, "initial" | "take"> {
  value: unknown;
  object?: boolean;
  onChange(value: Json | undefined): void;
}

export function JsonField({ value, object, onChange, ...field }: JsonProps) {
  function take(text: string) {
    if (text.trim() === "") return field.required ? "Enter some JSON." : void onChange(undefined);
    const { value: parsed, fault } = object ? readTypedObject(text) : readTyped(text);
    return fault ?? void onChange(parsed);
  }
  return <CheckedField {...field} initial={JSON.stringify(value, null, 2) ?? ""} take={take} />;
}
