import type { OperatorName } from "@/lib/engine/conditions";
import type { Value } from "@/lib/engine/values";
import type { Json, JsonObject } from "@/lib/json";
import { patched } from "../edits";
import { BLANK_CONDITION } from "../step-types";
import { GROUPS, OPERATORS, OPTIONS, plain, read, TEXT, under } from "./condition-words";
import { AddButton, Nested, Options, RemoveButton } from "./parts";
import type { ValueProps } from "./schema";
import { ValueField } from "./value-field";

interface Props {
  label: string;
  value: Json;
  onChange(value: Value): void;
}

function Comparison({ label, value, onChange }: Props) {
  const { choice, comparison } = read(value);
  const rightOf = (op: string) => (Object.hasOwn(OPERATORS, op) ? OPERATORS[op as OperatorName][1] : {});
  const set = (changes: Partial<JsonObject>, next = choice) => onChange(under(next, patched(comparison, changes)));
  const schema = rightOf(plain(choice));
  function setOperator(next = choice) {
    const [{ right }, to] = [comparison, rightOf(plain(next))];
    const fits = to && (Array.isArray(right) ? plain(next) === "in" || !to.type : plain(next) !== "in");
    set(
      { op: plain(next), right: !fits ? undefined : to === TEXT && right !== undefined ? String(right) : right },
      next,
    );
  }
  return (
    <div className="min-w-0 flex-1 space-y-1.5">
      <ValueField label={`${label}: value`} schema={TEXT} value={comparison.left} onChange={(left) => set({ left })} />
      <Options label={`${label}: test`} value={choice} options={OPTIONS} onChange={setOperator} />
      {schema && (
        <ValueField
          key={plain(choice)}
          label={`${label}: compared with`}
          schema={schema}
          value={comparison.right}
          onChange={(right) => set({ right })}
        />
      )}
    </div>
  );
}

function Condition({ label, value, onChange }: Props) {
  const { choice, parts } = read(value);
  if (!parts) return <Comparison {...{ label, value, onChange }} />;
  // A group of nothing would hold, or fail, without a word.
  const set = (next: Json[], as = choice) =>
    onChange(
      next.length === 0
        ? undefined
        : next.length === 1 && plain(as) === as && parts.length > 1
          ? next[0]
          : under(as, { [plain(as)]: next }),
    );
  const replace = (index: number, part: Value) =>
    set(parts.flatMap((one, at) => (at !== index ? [one] : part === undefined ? [] : [part])));
  return (
    <div className="min-w-0 flex-1 space-y-2">
      <Options label={`${label}: which must hold`} value={choice} options={GROUPS} onChange={(as) => set(parts, as)} />
      {parts.map((part, index) => (
        <Nested key={`${index} of ${parts.length}`}>
          <div className="flex items-start gap-1">
            <Condition label={`${label} ${index + 1}`} value={part} onChange={(next) => replace(index, next)} />
            <RemoveButton what={`${label} ${index + 1}`} onClick={() => replace(index, undefined)} />
          </div>
        </Nested>
      ))}
      <div className="flex gap-2">
        <AddButton onClick={() => set([...parts, BLANK_CONDITION])}>Condition</AddButton>
        <AddButton onClick={() => set([...parts, { [plain(choice) === "all" ? "any" : "all"]: [BLANK_CONDITION] }])}>
          Group
        </AddButton>
      </div>
    </div>
  );
}

export function ConditionField({ label, value, onChange }: ValueProps) {
  if (value === undefined) return <AddButton onClick={() => onChange(BLANK_CONDITION)}>Add a condition</AddButton>;
  return (
    <div className="space-y-2">
      <Condition {...{ label, value, onChange }} />
      {!read(value).parts && (
        <div className="flex gap-2">
          <AddButton onClick={() => onChange({ all: [value, BLANK_CONDITION] })}>And</AddButton>
          <AddButton onClick={() => onChange({ any: [value, BLANK_CONDITION] })}>Or</AddButton>
          <span className="flex-1" />
          <RemoveButton what={label} onClick={() => onChange(undefined)} />
        </div>
      )}
    </div>
  );
}
