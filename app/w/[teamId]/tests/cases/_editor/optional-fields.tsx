import { useState } from "react";
import { Fieldset } from "@/app/_ui/field";
import { Menu, MenuItem } from "@/app/_ui/menu";
import type { Value } from "@/lib/engine/values";
import { AddButton, RemoveButton } from "../../../workflows/[workflowId]/_builder/form/parts";
import { Labelled } from "../../../workflows/[workflowId]/_builder/form/properties";
import type { Schema } from "../../../workflows/[workflowId]/_builder/form/schema";

interface Props {
  legend: string;
  /** The words of the button that adds one. */
  add: string;
  /** What holds while there is none. */
  otherwise?: string;
  schema: Schema;
  /** The properties on offer. */
  titles: Record<string, string>;
  value: Record<string, Value>;
  onChange(changes: Record<string, Value>): void;
}

/** A row for each property that is in use, and a menu of the rest. */
export function OptionalFields({ legend, add, otherwise, schema, titles, value, onChange }: Props) {
  const all = Object.entries(titles);
  const [shown, show] = useState(() => Object.keys(titles).filter((name) => value[name] !== undefined));
  const unused = all.filter(([name]) => !shown.includes(name));
  function remove(name: string) {
    show(shown.filter((one) => one !== name));
    onChange({ [name]: undefined });
  }
  return (
    <Fieldset legend={legend}>
      {otherwise && shown.length === 0 && <p className="text-xs text-muted">{otherwise}</p>}
      {shown.map((name) => (
        <div key={name} className="rounded-lg border bg-surface p-2.5">
          <Labelled
            label={titles[name] ?? name}
            schema={schema.properties?.[name] ?? {}}
            value={value[name]}
            onChange={(next) => onChange({ [name]: next })}
            action={<RemoveButton what={titles[name] ?? name} onClick={() => remove(name)} />}
          />
          {value[name] === undefined && <p className="mt-1 text-xs text-warn">It is saved once it has a value.</p>}
        </div>
      ))}
      {unused.length > 0 && (
        <Menu trigger={<AddButton>{add}</AddButton>}>
          {unused.map(([name, title]) => (
            <MenuItem key={name} onSelect={() => show([...shown, name])}>
              {title}
            </MenuItem>
          ))}
        </Menu>
      )}
    </Fieldset>
  );
}
