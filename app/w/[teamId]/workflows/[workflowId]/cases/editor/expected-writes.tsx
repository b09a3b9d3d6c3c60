"use client";

import { X } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Choose } from "@/app/_ui/choose";
import { Field, Input, Select, Textarea } from "@/app/_ui/field";
import { count } from "@/app/_ui/format";
import { EDITING_ONLY, Rows } from "@/app/_ui/rows";
import type { WritesAssertion } from "@/lib/cases/spec";
import type { Json, JsonObject } from "@/lib/json";
import { type Outline, stepAt, writersName } from "../outline";
import { JsonField } from "./json-field";
import type { ListProps } from "./parts";

function Param({ name, value, onChange }: { name: string; value: Json; onChange(value?: Json): void }) {
  const [isText, setIsText] = useState(typeof value === "string");
  function change(toText: boolean) {
    setIsText(toText);
    onChange(toText && typeof value !== "string" ? JSON.stringify(value) : value);
  }
  return (
    <div className="col-span-full flex items-start gap-1.5">
      {isText ? (
        <Field label={`Where “${name}” is`} className="flex-1">
          <Textarea
            rows={1}
            className="field-sizing-content max-h-72 min-h-8 py-1"
            value={String(value)}
            onChange={({ target }) => onChange(target.value)}
          />
        </Field>
      ) : (
        <JsonField label={`Where “${name}” contains`} className="flex-1" required value={value} onChange={onChange} />
      )}
      <div className="mt-6.5 flex items-center gap-1">
        <Select
          aria-label={`Form of “${name}”`}
          value={isText ? "Text" : "JSON"}
          onChange={({ target }) => change(target.value === "Text")}
        >
          <option>Text</option>
          <option>JSON</option>
        </Select>
        <Button
          variant="ghost"
          size="icon"
          aria-label={`Do not check “${name}”`}
          className={EDITING_ONLY}
          onClick={() => onChange()}
        >
          <X />
        </Button>
      </div>
    </div>
  );
}

function inWords(outline: Outline, assertion: WritesAssertion) {
  const { count: times, stepNumber, workflowId, key, params = {} } = assertion;
  const conditions = Object.entries(params).map(([name, value]) => `${name} is ${JSON.stringify(value)}`);
  if (times === 0 && !stepNumber && !workflowId && !key && conditions.length === 0) return "No write at all.";
  const amount = times === 0 ? "No write" : `Exactly ${count(times, "write")}`;
  return `${amount} from ${writersName(outline, assertion)}${conditions.length > 0 ? `, where ${conditions.join(" and ")}` : ""}.`;
}

type Writers = Pick<WritesAssertion, "stepNumber" | "workflowId" | "key">;

const writersOf = ({ stepNumber, workflowId, key }: Writers): Writers => ({
  stepNumber,
  workflowId,
  key: stepNumber === undefined ? key : undefined,
});

export function Writes({ outline, ...list }: ListProps<WritesAssertion>) {
  const steps = outline.steps.filter(({ effect }) => effect === "write");
  const options = [{}, ...steps, ...outline.writeKinds].map(writersOf);
  return (
    <Rows
      {...list}
      title="Writes"
      description="What the run sends, or would send."
      noun="Write check"
      adds={{
        "No write at all": list.items.length === 0 ? { count: 0 } : undefined,
        "Add write check": { stepNumber: steps[0]?.stepNumber, count: 1 },
      }}
    >
      {(assertion, patch) => {
        const { params = {} } = assertion;
        const key = stepAt(outline, assertion)?.key ?? assertion.key;
        const kinds = outline.writeKinds.filter((kind) => !key || kind.key === key);
        const unused = [...new Set(kinds.flatMap((kind) => kind.params))].filter((name) => !(name in params));
        function setParam(name: string, value?: Json) {
          const kept = Object.entries({ ...params, [name]: value }).filter(([, each]) => each !== undefined);
          patch({ params: kept.length > 0 ? (Object.fromEntries(kept) as JsonObject) : undefined });
        }
        return (
          <>
            <p className="col-span-full line-clamp-2 font-medium">{inWords(outline, assertion)}</p>
            <Choose
              label="From"
              value={writersOf(assertion)}
              options={options}
              nameOf={(writers) => writersName(outline, { ...writers, count: 0 }).replace(/^any/, "Any")}
              onChange={patch}
            />
            <Field label="How many">
              <Input
                type="number"
                min={0}
                required
                defaultValue={assertion.count}
                onChange={({ target }) => target.validity.valid && patch({ count: target.valueAsNumber })}
              />
            </Field>
            {Object.entries(params).map(([name, value]) => (
              <Param key={name} name={name} value={value} onChange={(changed) => setParam(name, changed)} />
            ))}
            {unused.length > 0 && (
              <Select
                aria-label="Check a field"
                value=""
                className={EDITING_ONLY}
                onChange={({ target }) => setParam(target.value, "")}
              >
                <option value="">Check a field…</option>
                {unused.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </Select>
            )}
          </>
        );
      }}
    </Rows>
  );
}
