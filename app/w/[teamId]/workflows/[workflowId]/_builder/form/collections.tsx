import { type ReactNode, useState } from "react";
import { Input, VERBATIM } from "@/app/_ui/field";
import type { Value } from "@/lib/engine/values";
import { isJsonObject, type Json } from "@/lib/json";
import { same } from "../draft/merge";
import { AddButton, Fault, Nested, RemoveButton } from "./parts";
import { kindsOf, type Schema, type ValueProps } from "./schema";
import { useTyped } from "./use-typed";
import { ValueField } from "./value-field";

/** What a new or emptied item holds: a list has no gaps, and a named row has a value. */
const blankFor = (schema: Schema): Json => (kindsOf(schema)[0] === "object" ? {} : "");

const PAGE = 30;

/** Shows a long list a part at a time, since each row is a few controls. */
function Rows({ rows, add, onAdd }: { rows: ReactNode[]; add: ReactNode; onAdd(): void }) {
  const [shown, setShown] = useState(PAGE);
  if (rows.length === 0) return <AddButton onClick={onAdd}>{add}</AddButton>;
  return (
    <Nested>
      {rows.slice(0, shown)}
      {rows.length > shown ? (
        <a href="#" className="link text-xs" onClick={(event) => (event.preventDefault(), setShown(shown * 2))}>
          Show more of these {rows.length}
        </a>
      ) : (
        <AddButton onClick={() => (setShown(shown + 1), onAdd())}>{add}</AddButton>
      )}
    </Nested>
  );
}

interface Row {
  key: number;
  name: string;
  value: Json;
}

const rowsOf = (value: Value): Row[] =>
  Object.entries(typeof value === "object" && value ? value : {}).map(([name, item], key) => ({
    key,
    name,
    value: item,
  }));

const withRow = (rows: Row[], value: Json) => [...rows, { key: (rows.at(-1)?.key ?? -1) + 1, name: "", value }];
const withChange = (rows: Row[], row: Row, change: Partial<Row>) =>
  rows.map((one) => (one === row ? { ...row, ...change } : one));

export function ListField({ label, schema: { items = {} }, value, onChange }: ValueProps) {
  const { typed: rows, set } = useTyped(value, rowsOf, onChange);
  const commit = (next: Row[]) =>
    set(
      next,
      next.map((row) => row.value),
    );
  return (
    <Rows
      add={
        <>
          Add <span className="sr-only">to {label}</span>
        </>
      }
      onAdd={() => commit(withRow(rows, blankFor(items)))}
      rows={rows.map((row, index) => (
        <ValueField
          key={row.key}
          label={`${label} ${index + 1}`}
          schema={items}
          value={row.value}
          onChange={(item = blankFor(items)) => commit(withChange(rows, row, { value: item }))}
          action={
            <RemoveButton what={`${label} ${index + 1}`} onClick={() => commit(rows.filter((one) => one !== row))} />
          }
        />
      ))}
    />
  );
}

type MapProps = ValueProps & {
  blank?: Json;
  Field?: (props: ValueProps & Record<"heading" | "action", ReactNode>) => ReactNode;
};

/** Names with their values. A row counts once it has a name of its own. */
export function MapField({ label, schema, value, onChange, blank, Field = ValueField }: MapProps) {
  const of = isJsonObject(schema.additionalProperties) ? (schema.additionalProperties as Schema) : {};
  const fresh = blank ?? blankFor(of);
  const { typed: rows, set, keep } = useTyped(value, rowsOf, onChange);
  function commit(next: Row[]) {
    const firsts = new Map([...next].reverse().map((row) => [row.name, row]));
    const named = next.filter((row) => row.name && firsts.get(row.name) === row);
    set(next, Object.fromEntries(named.map((row) => [row.name, row.value])));
  }
  const nameOf = (row: Row, index: number) => (
    <>
      <Input
        {...VERBATIM}
        aria-label={`Name ${index + 1} in ${label}`}
        placeholder="Name"
        autoFocus={!row.name && same(row.value, fresh)}
        className="font-medium"
        value={row.name}
        onChange={({ target }) => commit(withChange(rows, row, { name: target.value }))}
      />
      <Fault>
        {row.name &&
          rows.find(({ name }) => name === row.name) !== row &&
          "This name is taken, so the row is not saved."}
        {!row.name && !same(row.value, fresh) && "A row is saved once it has a name."}
      </Fault>
    </>
  );
  return (
    <Rows
      add={
        <>
          Add <span className="sr-only">to {label}</span>
        </>
      }
      onAdd={() => keep(withRow(rows, fresh))}
      rows={rows.map((row, index) => (
        <Field
          key={row.key}
          label={row.name || `Value ${index + 1} in ${label}`}
          heading={nameOf(row, index)}
          schema={of}
          value={row.value}
          onChange={(item = blankFor(of)) => commit(withChange(rows, row, { value: item }))}
          action={
            <RemoveButton what={row.name || "this row"} onClick={() => commit(rows.filter((one) => one !== row))} />
          }
        />
      ))}
    />
  );
}
