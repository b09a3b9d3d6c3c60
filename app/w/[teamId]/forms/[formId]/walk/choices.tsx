import { Checkbox, Radio, Select } from "@/app/_ui/field";
import type { Choice } from "@/lib/journeys/model/form";
import { type ControlProps, listOf, textOf } from "./control";

const MOST_RADIOS = 12;
const YES_OR_NO: Choice[] = [
  { id: true, label: "Yes" },
  { id: false, label: "No" },
];

const labelOf = ({ id, label }: Choice) => label || String(id);

export function OneOf({ source, value, choices, onChange, aria }: ControlProps) {
  const picked = choices.findIndex(({ id }) => String(id) === textOf(value));
  if (choices.length <= MOST_RADIOS)
    return choices.map((one, index) => (
      <Radio
        key={index}
        name={source.id}
        label={labelOf(one)}
        checked={index === picked}
        onChange={() => onChange(one.id)}
      />
    ));
  return (
    <Select {...aria} value={picked} onChange={({ target }) => onChange(choices[Number(target.value)]?.id ?? "")}>
      <option value={-1} />
      {choices.map((one, index) => (
        <option key={index} value={index}>
          {labelOf(one)}
        </option>
      ))}
    </Select>
  );
}

export function SomeOf({ value, choices, onChange }: ControlProps) {
  const picked = new Set(listOf(value).map(textOf));
  const toggle = (one: Choice) =>
    onChange(choices.filter((other) => picked.has(String(other.id)) !== (other === one)).map(({ id }) => id));
  return choices.map((one, index) => (
    <Checkbox key={index} label={labelOf(one)} checked={picked.has(String(one.id))} onChange={() => toggle(one)} />
  ));
}

export const YesOrNo = (props: ControlProps) => <OneOf {...props} choices={YES_OR_NO} />;
