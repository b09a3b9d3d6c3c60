import { ChevronDown } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { holdsTemplate } from "@/lib/engine/templates/parse";
import type { Value } from "@/lib/engine/values";
import { isJsonObject } from "@/lib/json";
import { PlaceContext } from "../references/place";
import { TemplateInput } from "../references/template-input";
import { ListField, MapField } from "./collections";
import { editorFor } from "./editors";
import { JsonEditor } from "./json-editor";
import { Nested, Options } from "./parts";
import { Properties } from "./properties";
import { type Kind, kindOf, KINDS, kindsOf, literalIn, type ValueProps, variantOf } from "./schema";
import { useTyped } from "./use-typed";

const textOf = (value: Value) => (value === undefined || (typeof value === "object" && value) ? "" : String(value));

function Scalar({ label, id, schema, value, onChange, kinds }: ValueProps & { kinds: Kind[] }) {
  const { typed, set } = useTyped(value, textOf, onChange);
  return (
    <TemplateInput
      {...{ label, id }}
      rows={schema["x-editor"] === "prose" ? 4 : 1}
      placeholder={textOf(schema.default)}
      text={typed}
      onText={(text) => set(text, text === "" ? undefined : literalIn(text, kinds))}
    />
  );
}

function convert(value: Value, kind: Kind): Value {
  const text = textOf(value);
  if (kind === "array") return text ? [value ?? null] : [];
  if (kind === "number") return typeof literalIn(text, [kind]) === "number" ? Number(text) : 0;
  return { string: text, boolean: text !== "false", null: null, object: {} }[kind];
}

type Mode = Kind | "json" | "reference" | "form";

interface Props extends ValueProps {
  /** Above the control, with the menu of kinds. Without it, the menu is beside the control. */
  heading?: ReactNode;
  action?: ReactNode;
}

/** The control for any value, by its schema and by what it holds now. */
export function ValueField({ heading, action, ...field }: Props) {
  const { label, schema, value, onChange } = field;
  const { readable } = use(PlaceContext);
  const kinds = kindsOf(schema);
  // Text that spells a number was meant as text, so typing in it keeps it so.
  const [mode, setMode] = useState<Mode | undefined>(
    typeof value === "string" && kinds.includes("string") && literalIn(value, kinds) !== value ? "string" : undefined,
  );
  const Special = editorFor(schema);
  const kind = value === undefined ? (kinds.find((one) => one === mode) ?? kinds[0] ?? "string") : kindOf(value);
  const variant = variantOf(schema, kind);
  const options = schema.enum ?? (kinds.join() === "boolean" ? [true, false] : undefined);
  const isCollection = kind === "array" || kind === "object";
  const needsReference = Boolean(options) || !kinds.some((one) => one === "string" || one === "number");
  const isReference =
    needsReference && (holdsTemplate(value) || (mode === "reference" && kindOf(value ?? "") === "string"));

  function control() {
    if (mode === "json") return <JsonEditor {...field} />;
    if (Special) return <Special {...field} />;
    if (isReference) return <Scalar {...field} kinds={["string"]} />;
    if (options) {
      const words = (option: Value) => (typeof option === "boolean" ? (option ? "Yes" : "No") : textOf(option));
      return (
        <Options
          {...field}
          none="Not set"
          options={options.map((option): [Value, string] => [option, words(option)])}
        />
      );
    }
    if (kind === "array") return <ListField {...field} schema={variant} />;
    if (kind !== "object") {
      const typed = mode === "string" || mode === "number" ? [mode] : kinds;
      return <Scalar {...field} kinds={typed} />;
    }
    if (!variant.properties) return <MapField {...field} schema={variant} />;
    return (
      <Nested>
        <Properties schema={variant} value={isJsonObject(value) ? value : {}} onChange={onChange} />
      </Nested>
    );
  }

  const modes = new Map<Mode, string>(
    Special || options ? [["form", Special ? "Form" : "Choice"]] : kinds.map((one) => [one, KINDS[one]]),
  );
  if (readable && needsReference && !Special) modes.set("reference", "Reference");
  if (kinds.includes("object") || kinds.includes("array")) modes.set("json", "JSON");
  const shown = mode === "json" ? mode : isReference ? "reference" : modes.has("form") ? "form" : kind;

  function choose(next: Mode) {
    setMode(next);
    if (next === shown || next === "json") return;
    if (next === "reference" || next === "form")
      return void ((isReference || next === "reference") && onChange(undefined));
    if (value === undefined || next !== kind) onChange(convert(value, next));
  }

  const menu = modes.size > 1 && (
    <Menu
      align="end"
      trigger={
        <Button
          variant="ghost"
          size="sm"
          aria-label={`${modes.get(shown) ?? KINDS[kind]}: change the kind of ${label}`}
          className="-mr-1 gap-0.5 px-1.5!"
        >
          {modes.get(shown) ?? KINDS[kind]}
          <ChevronDown />
        </Button>
      }
    >
      {[...modes].map(([one, words]) => (
        <MenuItem key={one} onSelect={() => choose(one)}>
          {words}
        </MenuItem>
      ))}
    </Menu>
  );
  const isBeside = !heading && !isCollection && mode !== "json";
  return (
    <div className={isBeside ? "flex min-w-0 flex-row-reverse items-start gap-1" : "min-w-0 space-y-1"}>
      <div
        className={
          isBeside ? "flex h-8 items-center gap-1 empty:hidden" : "flex min-h-6 items-center justify-end gap-1"
        }
      >
        {heading && <div className="min-w-0 flex-1">{heading}</div>}
        {menu}
        {action}
      </div>
      <div className="min-w-0 flex-1" onFocus={() => isReference && !mode && setMode("reference")}>
        {control()}
      </div>
    </div>
  );
}
