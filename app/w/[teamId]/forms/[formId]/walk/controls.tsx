// What a respondent types into, for each type of field. The runner alone decides what is valid.
import type { ComponentType } from "react";
import { Button } from "@/app/_ui/button";
import { Checkbox, Field, Input, Textarea } from "@/app/_ui/field";
import { FileDrop } from "@/app/_ui/file-drop";
import { capitalised } from "@/app/_ui/format";
import { readTyped } from "@/app/_ui/typed-json";
import { member } from "@/lib/engine/values";
import { isMoment, momentParts } from "@/lib/journeys/answers/moments";
import { type FieldType, partsOf } from "@/lib/journeys/model/field";
import { isJsonObject } from "@/lib/json";
import { OneOf, SomeOf, YesOrNo } from "./choices";
import { type ControlProps, listOf, textOf } from "./control";

const KEYBOARDS = { email: "email", phone: "tel", url: "url" } as const;

function Text({ source: { type, multiline }, value, onChange, aria }: ControlProps) {
  const box = { ...aria, value: textOf(value), autoComplete: "off" };
  if (multiline) return <Textarea {...box} onChange={({ target }) => onChange(target.value)} />;
  const inputMode = type in KEYBOARDS ? KEYBOARDS[type as keyof typeof KEYBOARDS] : undefined;
  const width = type === "number" ? "max-w-40" : undefined;
  return <Input {...box} inputMode={inputMode} className={width} onChange={({ target }) => onChange(target.value)} />;
}

function Parts({ source, value, onChange, aria, faultyPart }: ControlProps) {
  const units = isMoment(source.type) ? momentParts(source.type) : undefined;
  // A date can also come as the text that it is read as.
  const digits = typeof value === "string" && value ? value.split(/\D/) : [];
  const given = isJsonObject(value)
    ? value
    : Object.fromEntries(units?.map((unit, at) => [unit, digits[at] ?? ""]) ?? []);
  const parts = units
    ? ["day", "month", "year", "hour", "minute"]
        .filter((id) => units.includes(id))
        .map((id) => ({ id, label: capitalised(id) }))
    : partsOf(source).map(({ id, label = id, required }) => ({
        id,
        label: required === false ? `${label} (optional)` : label,
      }));
  return (
    <div className={units ? "flex flex-wrap gap-3" : "space-y-3"}>
      {parts.map(({ id, label }) => (
        <Field
          key={id}
          label={label}
          className={`text-xs text-muted [&_input]:text-ink sm:[&_input]:text-sm ${units ? "w-18" : ""}`}
        >
          <Input
            autoComplete="off"
            inputMode={units && "numeric"}
            aria-invalid={aria["aria-invalid"] && (faultyPart ?? id) === id}
            value={textOf(member(given, id))}
            onChange={({ target }) => onChange({ ...given, [id]: target.value })}
          />
        </Field>
      ))}
    </div>
  );
}

/** Only a file's name and type are read. */
function Files({ value, onChange }: ControlProps) {
  const files = listOf(value);
  const add = (added: File[]) => onChange([...files, ...added.map(({ name, type }) => ({ name, type }))]);
  return (
    <>
      <FileDrop label="Drop files here. Nothing is uploaded." accept="" multiple onFiles={add} />
      {files.map((file, index) => (
        <div key={index} className="flex items-center justify-between gap-2 wrap-anywhere">
          {textOf(member(file, "name") ?? file)}
          <Button size="sm" variant="ghost" onClick={() => onChange(files.toSpliced(index, 1))}>
            Remove
          </Button>
        </div>
      ))}
    </>
  );
}

function Features({ value, onChange, aria }: ControlProps) {
  const take = (text: string) => onChange(readTyped(text).value ?? text);
  const look = { placeholder: "GeoJSON features", className: "font-mono", spellCheck: false };
  return <Textarea {...aria} {...look} defaultValue={textOf(value)} onChange={({ target }) => take(target.value)} />;
}

export const CONTROLS: Record<FieldType, ComponentType<ControlProps>> = {
  ...{ text: Text, email: Text, phone: Text, url: Text, number: Text, choice: OneOf, choices: SomeOf },
  ...{ date: Parts, monthYear: Parts, time: Parts, dateTime: Parts, address: Parts, group: Parts },
  files: Files,
  features: Features,
  boolean: YesOrNo,
  declaration: ({ value, onChange }) => (
    <Checkbox label="I agree" checked={textOf(value) === "true"} onChange={({ target }) => onChange(target.checked)} />
  ),
};
