import type { Definition, Step } from "@/lib/engine/definition";
import { holdsTemplate } from "@/lib/engine/templates/parse";
import { isJsonObject, type Json } from "@/lib/json";
import { changeTools, highestNumber, holdersOf } from "../edits";
import { same } from "./merge";

export type Moves = ReadonlyMap<number, number>;

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const TEMPLATE = new RegExp(String.raw`\{\{((?:${QUOTED}|[^"'])*?)\}\}`, "g");
/** A number names a step before a path, inside step(), and alone. */
const STEP = new RegExp(
  String.raw`${QUOTED}|(?<![\w.$])\d+(?=\??\.[A-Za-z_$\u0080-\uffff]|\[)|(?<=\bstep\(\s*)\d+|(?<=^\s*)\d+(?=\s*$)`,
  "g",
);

function inTemplates(value: Json, moves: Moves): Json {
  const moved = (token: string) => String(moves.get(Number(token)) ?? token);
  if (holdsTemplate(value)) return value.replace(TEMPLATE, (_, source: string) => `{{${source.replace(STEP, moved)}}}`);
  if (Array.isArray(value)) return value.map((item) => inTemplates(item, moves));
  if (!isJsonObject(value)) return value;
  const field = (key: string, item: Json) => (key === "testingData" ? item : inTemplates(item, moves));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, field(key, item)]));
}

/** Gives steps other numbers, in the links and the templates that name them too. */
export function renumber(definition: Definition, moves: Moves): Definition {
  if (moves.size === 0) return definition;
  const to = (number: number) => moves.get(number) ?? number;
  const copy = inTemplates(definition as Json, moves) as Definition;
  for (const { holder } of copy.steps.flatMap(holdersOf)) if (holder.next) holder.next = holder.next.map(to);
  const moved = (step: Step) => changeTools({ ...step, step_number: to(step.step_number) }, to);
  return { ...copy, steps: copy.steps.map(moved) };
}

/** Where both sides added a step under one number, mine moves to a free one. */
export function movesFor(base: Definition, mine: Definition, theirs: Definition): Moves {
  const old = new Set(base.steps.map((step) => step.step_number));
  const added = ({ steps }: Definition) => steps.filter((step) => !old.has(step.step_number));
  const taken = new Map(added(theirs).map((step) => [step.step_number, step]));
  const highest = Math.max(...[base, mine, theirs].map(highestNumber));
  const colliding = added(mine).filter(
    (step) => taken.has(step.step_number) && !same(taken.get(step.step_number), step),
  );
  return new Map(colliding.map((step, index) => [step.step_number, highest + 1 + index]));
}
