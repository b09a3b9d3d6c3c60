import { member, shorten, type Value } from "@/lib/engine/values";
import { isJsonObject, nestsDeeperThan, type Json, type JsonObject } from "@/lib/json";
import type { ConditionDefinition } from "../model/definition";
import { convertComparison, convertReference, type Comparison, type Notes, type Operator } from "./comparison";
import { convertExpression } from "./expression";
import { withoutFailing } from "./failures";
import type { Names } from "./names";
import { numberIn, textIn, Unsupported, type Source } from "./source";

const OPERATORS = new Map<string, { op: Operator; ofLength?: true; inPast?: Operator }>(
  Object.entries({
    is: { op: "eq" },
    "is not": { op: "ne" },
    contains: { op: "contains" },
    "does not contain": { op: "lacks" },
    "is before": { op: "lt" },
    "is after": { op: "gt" },
    "is longer than": { op: "gt", ofLength: true },
    "is shorter than": { op: "lt", ofLength: true },
    "has length": { op: "eq", ofLength: true },
    // At least 18 years in the past is on or before that day.
    "is at least": { op: "gte", inPast: "lte" },
    "is at most": { op: "lte", inPast: "gte" },
    "is more than": { op: "gt", inPast: "lt" },
    "is less than": { op: "lt", inPast: "gt" },
  } as const),
);

const DEEPEST = 60;

const joined = (form: "all" | "any", parts: JsonObject[]): JsonObject =>
  (parts.length === 1 && parts[0]) || { [form]: parts };

function compare(name: Value, operator: Value, given: Value, notes: Notes): JsonObject {
  const known = OPERATORS.get(String(operator));
  if (!known) throw new Unsupported(`The operator "${shorten(String(operator))}" is not known.`);
  if (typeof name !== "string" || given === undefined || given === null || Array.isArray(given))
    throw new Unsupported("It lacks a field or a value.");
  const comparison = (op: Operator, value: Comparison["value"]) =>
    convertComparison({ name, op, value, ofLength: known.ofLength }, notes);
  if (!isJsonObject(given)) return comparison(known.op, given);

  const period = numberIn(given.period ?? given.timePeriod);
  const isPast = given.direction === "in the past";
  if (period === undefined || !known.inPast || (!isPast && given.direction !== "in the future"))
    throw new Unsupported("Its value is not understood.");
  return comparison(isPast ? known.inPast : known.op, {
    amount: isPast ? -period : period,
    unit: String(given.unit ?? given.timeUnit),
  });
}

/** A group's own "and" or "or" is written on its first member. */
const coordinatorOf = (part: Value): Value => {
  const inner = member(part, "conditions");
  return Array.isArray(inner) ? coordinatorOf(inner[0]) : member(part, "coordinator");
};

/** "and" binds tighter than "or". */
function convertGroup(parts: Value, notes: Notes): JsonObject {
  if (!Array.isArray(parts) || parts.length === 0) throw new Unsupported("It is empty.");
  const alternatives: JsonObject[][] = [];
  for (const [index, part] of parts.entries()) {
    const coordinator = index === 0 ? "or" : coordinatorOf(part);
    if (coordinator === "or") alternatives.push([]);
    else if (coordinator !== "and") throw new Unsupported('Its parts are not joined by "and" or "or".');
    const { conditions, conditionName, field, operator, value } = isJsonObject(part) ? part : ({} as JsonObject);
    const given = member(value, "type") === "Value" ? member(value, "value") : value;
    alternatives
      .at(-1)
      ?.push(
        conditions
          ? convertGroup(conditions, notes)
          : typeof conditionName === "string"
            ? convertReference(conditionName, notes)
            : compare(member(field, "name"), operator, given, notes),
      );
  }
  return joined(
    "any",
    alternatives.map((all) => joined("all", all)),
  );
}

/** DEFRA's second version names components, lists and their items by ID. */
function convertItem(item: Json, notes: Notes): JsonObject {
  const { conditionId, componentId, operator, type, value } = isJsonObject(item) ? item : ({} as JsonObject);
  if (typeof conditionId === "string") return convertReference(conditionId, notes);
  if (type !== "ListItemRef") return compare(componentId, operator, value, notes);
  const items = notes.names.itemsOf(textIn(member(value, "listId")));
  const parts = [member(value, "itemId")].flat().map((itemId) => {
    const found = items?.find(({ id }) => id === itemId);
    if (!found) throw new Unsupported("It names a list item that does not exist.");
    return compare(componentId, operator, found.value, notes);
  });
  const ofCheckboxes = operator === "contains" || operator === "does not contain";
  return joined(
    (ofCheckboxes ? member(value, "itemsCoordinator") === "and" : operator === "is not") ? "all" : "any",
    parts,
  );
}

function convert({ value, items, coordinator }: Source["conditions"][number], notes: Notes): JsonObject {
  if (typeof value === "string") return convertExpression(value, notes);
  if (!Array.isArray(items)) return convertGroup(member(value as Value, "conditions"), notes);
  if (items.length !== 1 && coordinator !== "and" && coordinator !== "or")
    throw new Unsupported('Its parts are not joined by "and" or "or".');
  return joined(
    coordinator === "or" ? "any" : "all",
    items.map((item: Json) => convertItem(item, notes)),
  );
}

function shallow(when: JsonObject) {
  if (nestsDeeperThan(when, DEEPEST)) throw new Unsupported("It nests too deeply.");
  return when;
}

export function convertCondition(id: string, source: Source["conditions"][number], names: Names) {
  const notes: Notes = { names, sections: new Set(), refers: new Set(), needs: new Map() };
  const condition: ConditionDefinition = { id, title: source.displayName && shorten(source.displayName, 1000) };
  try {
    const when = shallow(withoutFailing(shallow(convert(source, notes)), notes));
    Object.assign(condition, { when, unsupported: notes.doubt });
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    condition.unsupported = error.message;
  }
  return { condition, notes };
}
