// Values worth trying for a field: at and around each constant that it is compared with.
import { addDays } from "@/lib/add-days";
import type { Value } from "@/lib/engine/values";
import { isJsonObject, type Json } from "@/lib/json";
import type { Setting } from "../answers/rules";
import { sampleOf, textOfLength } from "../answers/samples";
import { partsOf, type FieldDefinition } from "../model/field";
import type { Probe } from "./probes";

/** Every subset of up to this many compared choices is tried. */
const SUBSETS_OF = 10;
const EXACT_ON_TEXT = ["eq", "ne", "in", "exists", "isEmpty"];

interface Candidates {
  values: Value[];
  /** Whether they are sure to give every combination of outcomes that the probes can have. */
  exact: boolean;
}

const constantsOf = (probes: Probe[]) =>
  probes.flatMap(({ constant }): Value[] => (Array.isArray(constant) ? constant : [constant]));

export function numbersAround(values: Value[]): number[] {
  const sorted = [...new Set(values.filter((value) => typeof value === "number"))].sort((a, b) => a - b);
  return sorted.flatMap((at, index) => [
    at,
    Math.floor(at) + 1,
    Math.ceil(at) - 1,
    (at + (sorted[index + 1] ?? at)) / 2,
  ]);
}

function momentsAround(type: string, values: Value[]): string[] {
  return values.flatMap((value) => {
    if (typeof value !== "string") return [];
    if (type === "time") return [value, "00:00", "23:59"];
    const day = type === "monthYear" ? `${value.slice(0, 7)}-15` : value.slice(0, 10);
    if (Number.isNaN(Date.parse(day))) return [];
    if (type === "monthYear") return [0, 28, -28].map((days) => addDays(day, days).slice(0, 7));
    return [value, ...[0, 1, -1].map((days) => addDays(day, days) + (type === "date" ? "" : "T09:30"))];
  });
}

function choiceSets(probes: Probe[], { choices }: Setting, { minItems = 1 }: FieldDefinition): Candidates {
  const constants = new Set(constantsOf(probes));
  const ids = choices.map(({ id }) => id);
  const named = choices.filter(({ id, when }) => constants.has(id) || when).map(({ id }) => id);
  const others = choices
    .filter(({ id, when, exclusive }) => !constants.has(id) && !when && !exclusive)
    .map(({ id }) => id);
  const few = named.slice(0, SUBSETS_OF);
  const subsets = Array.from({ length: 2 ** few.length }, (_, bits) => few.filter((_id, at) => bits & (1 << at)));
  const singles = [...named, ...others.slice(0, 1), ...ids.slice(0, 100)].map((id) => [id]);
  const allButOne = named.slice(0, 50).map((id) => named.filter((other) => other !== id));
  const sets = [...singles, named, ...subsets, ...allButOne];
  const lengths = numbersAround(constantsOf(probes.filter(({ ofLength }) => ofLength))).map((length) =>
    ids.slice(0, length),
  );
  const whole = probes.map(({ constant }) => constant).filter(Array.isArray);
  return {
    values: [
      ...sets.map((set) => [...set, ...others.slice(0, Math.max(0, minItems - set.length))]),
      ...lengths,
      ...whole,
    ],
    exact: named.length <= SUBSETS_OF && probes.every(({ op }) => ["contains", "isEmpty", "exists"].includes(op)),
  };
}

export function candidatesFor(field: FieldDefinition, probes: Probe[], sample: Value, setting: Setting): Candidates {
  const { type, min, max } = field;
  const constants = constantsOf(probes.filter(({ ofLength }) => !ofLength));
  const lengths = numbersAround(constantsOf(probes.filter(({ ofLength }) => ofLength))).filter(Number.isInteger);
  const isPlain = probes.every(({ path }) => path.length === 0);
  const asksPresence = probes.every(({ op }) => op === "exists" || op === "isEmpty");
  switch (type) {
    case "boolean":
    case "declaration":
      return { values: [true, false], exact: true };
    case "choice":
      return { values: [...constants, ...setting.choices.map(({ id }) => id)], exact: true };
    case "choices":
      return choiceSets(probes, setting, field);
    case "number":
      return { values: [...numbersAround([...constants, sample]), min, max], exact: true };
    case "date":
    case "monthYear":
    case "time":
    case "dateTime":
      return {
        values: [...momentsAround(type, [...constants, sample]), min, max],
        exact: type === "date" || type === "monthYear",
      };
    case "address":
    case "group": {
      const whole = isJsonObject(sample) ? sample : {};
      const values = partsOf(field).flatMap((part) => {
        const own = probes.filter(({ path }) => path[0] === part.id).map((probe) => ({ ...probe, path: [] }));
        const inner = own.length > 0 ? candidatesFor(part, own, sampleOf(part, setting), setting).values : [];
        return [...inner, ""].map((value): Json => ({ ...whole, [part.id]: value ?? "" }));
      });
      return { values, exact: isPlain && asksPresence };
    }
    case "files":
    case "features": {
      const [item = null] = Array.isArray(sample) ? sample : [];
      const values = lengths.map((length) => Array.from({ length: Math.min(length, 100) }, () => item));
      return { values, exact: isPlain && asksPresence };
    }
    default: {
      const texts = probes.flatMap(({ op, constant }): Value[] => {
        if (typeof constant !== "string") return [];
        if (op === "matches") return [sampleOf({ ...field, pattern: constant }, setting)];
        return op === "eq" ? [] : [`${constant}${String(sample)}`, `${String(sample)}${constant}`];
      });
      const other = textOfLength(field, String(sample).length + 1);
      const isFree = type === "text" && field.pattern === undefined;
      return {
        values: [...constants, ...texts, other, ...lengths.map((length) => textOfLength(field, length))],
        exact:
          isPlain &&
          probes.every(({ op, ofLength }) =>
            ofLength ? isFree : EXACT_ON_TEXT.includes(op) && (isFree || !constants.includes(sample)),
          ),
      };
    }
  }
}
