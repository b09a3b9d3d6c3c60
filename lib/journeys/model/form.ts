// A compiled form: its definition with links resolved and templates turned into closures.
import type { Evaluate } from "@/lib/engine/templates/scope";
import type { Json } from "@/lib/json";
import type { ReadAnswer } from "../answers/read";
import type { ActionDefinition } from "./action";
import type { ConditionDefinition, FormDefinition, FormProblem, PageDefinition, PageKind } from "./definition";
import type { FieldDefinition } from "./field";
import type { ChoiceId } from "./names";

export type Holds = Evaluate<boolean>;

export interface Choice {
  id: ChoiceId;
  label?: string;
  exclusive?: boolean;
  when?: Holds;
}

export interface Field {
  id: string;
  /** Its place among the form's fields, and so in a list of answers. */
  slot: number;
  source: FieldDefinition;
  page: Page;
  when?: Holds;
  read: ReadAnswer;
  choices: Choice[];
  /** Whether reading it can take far longer than its answer's size suggests. */
  isCostly: boolean;
  unsupported?: string;
  alias?: string;
  /** Whether the choices on offer depend on other answers. */
  choicesVary: boolean;
  choicesFrom?: Evaluate<Json>;
  checks?: { must: Holds; message: string }[];
}

export interface Action {
  id: string;
  source: ActionDefinition;
  page: Page;
  when?: Holds;
  payload: Evaluate<Json>;
}

export interface Task {
  id: string;
  title?: string;
  list: Page;
  start: Page;
  when?: Holds;
  after: string[];
  required: boolean;
}

export interface Route {
  /** Undefined: the end of the form. */
  to: Page | undefined;
  when?: Holds;
}

export interface Repeat {
  id: string;
  min: number;
  max: number;
  count?: Evaluate<Json>;
  fields: Field[];
}

export interface Page {
  id: string;
  kind: PageKind;
  source: PageDefinition;
  when?: Holds;
  repeat?: Repeat;
  fields: Field[];
  actions: Action[];
  tasks: Task[];
  routes: Route[];
  /** The names that decide what happens here: in conditions, row counts and lists of choices. */
  reads: Set<string>;
}

interface Condition {
  source: ConditionDefinition;
  holds: Holds;
  reads: Set<string>;
}

export interface Form {
  definition: FormDefinition;
  start: Page;
  fallback?: Page;
  pages: Map<string, Page>;
  /** A field that is on several pages is here once. */
  fields: Map<string, Field>;
  /** For each alias, one of the fields that have it. */
  aliases: Map<string, Field>;
  actions: Map<string, Action>;
  tasks: Map<string, Task>;
  repeats: Map<string, Repeat>;
  conditions: Map<string, Condition>;
  /** A form with an error cannot be run. */
  problems: FormProblem[];
}

export const isFinal = ({ kind }: Page) => kind === "exit" || kind === "confirmation";

export const hasName = (form: Form, name: string) =>
  form.fields.has(name) || form.actions.has(name) || form.repeats.has(name) || form.conditions.has(name);
