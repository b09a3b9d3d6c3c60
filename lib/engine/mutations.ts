import { Refusal } from "@/lib/errors";
import { explainIssues, parsePlainly } from "@/lib/explain-issues";
import { isJsonObject, type JsonObject } from "@/lib/json";
import { stepSchema, type Definition, type Step } from "./definition";
import type { Mutation } from "./mutation-schema";
import { didYouMean } from "./problem";
import { isNothing } from "./values";

class Rejected extends Error {
  constructor(
    message: string,
    readonly hint = "get_workflow shows the steps as they are now.",
  ) {
    super(message);
  }
}

function need<Field extends keyof Mutation>(mutation: Mutation, field: Field): NonNullable<Mutation[Field]> {
  const value = mutation[field];
  if (value === undefined || value === null) throw new Rejected(`"${field}" is required.`, `Add "${field}".`);
  return value;
}

function find({ steps }: Definition, stepNumber: number): Step {
  const step = steps.find(({ step_number }) => step_number === stepNumber);
  if (!step) throw new Rejected(`There is no step ${stepNumber}.`);
  return step;
}

/** The step, or the branch of it, whose `next` holds a link. */
function linkHolder(draft: Definition, mutation: Mutation): { next?: number[] } {
  const step = find(draft, need(mutation, "from"));
  if (mutation.branch === undefined) return step;
  const branches = step.branches ?? [];
  const branch = branches.find(({ id }) => id === mutation.branch);
  if (branch) return branch;
  const hint = `${didYouMean(
    mutation.branch,
    branches.map(({ id }) => id),
  )}set_branches adds branches.`;
  throw new Rejected(`Step ${step.step_number} has no branch "${mutation.branch}".`, hint);
}

function connect(draft: Definition, mutation: Mutation, to: number): void {
  const holder = linkHolder(draft, mutation);
  if (!holder.next?.includes(to)) holder.next = [...(holder.next ?? []), to];
}

function merge(base: object, changes: JsonObject): JsonObject {
  const merged = Object.entries({ ...base, ...changes });
  return Object.fromEntries(merged.filter(([key]) => !Object.hasOwn(changes, key) || changes[key] !== null));
}

/** Each op, with the fields that it takes. */
const EDITS: Record<Mutation["op"], [(keyof Mutation)[], (draft: Definition, mutation: Mutation) => void]> = {
  add_step: [
    ["step", "from", "branch"],
    (draft, mutation) => {
      const highest = draft.steps.reduce((most, { step_number }) => Math.max(most, step_number), 0);
      const { step_number = highest + 1, ...rest } = structuredClone(need(mutation, "step"));
      if (draft.steps.some((step) => step.step_number === step_number)) {
        throw new Rejected(`There is a step ${step_number} already.`, "Leave step_number out, or use update_step.");
      }
      if (mutation.from !== undefined || mutation.branch !== undefined) connect(draft, mutation, step_number);
      draft.steps.push(checked({ step_number, ...rest }));
    },
  ],
  update_step: [
    ["stepNumber", "changes"],
    (draft, mutation) => {
      const step = find(draft, need(mutation, "stepNumber"));
      const changes = need(mutation, "changes");
      const changed = merge(step, changes);
      if (isJsonObject(changes.params)) changed.params = merge(step.params ?? {}, changes.params);
      if (changed.step_number !== step.step_number) {
        throw new Rejected("A step's number never changes.", "Add a new step, and remove this one.");
      }
      draft.steps[draft.steps.indexOf(step)] = checked(changed);
    },
  ],
  remove_step: [
    ["stepNumber"],
    (draft, mutation) => {
      const removed = find(draft, need(mutation, "stepNumber"));
      draft.steps = draft.steps.filter((step) => step !== removed);
      for (const holder of draft.steps.flatMap((step) => [step, ...(step.branches ?? [])])) {
        if (holder.next) holder.next = holder.next.filter((to) => to !== removed.step_number);
      }
    },
  ],
  connect: [
    ["from", "to", "branch"],
    (draft, mutation) => connect(draft, mutation, find(draft, need(mutation, "to")).step_number),
  ],
  disconnect: [
    ["from", "to", "branch"],
    (draft, mutation) => {
      const [holder, to] = [linkHolder(draft, mutation), need(mutation, "to")];
      if (!holder.next?.includes(to)) {
        throw new Rejected(`There is no such link to step ${to}.`, 'For a link that leaves a branch, give "branch".');
      }
      holder.next = holder.next.filter((stepNumber) => stepNumber !== to);
    },
  ],
  set_branches: [
    ["stepNumber", "branches"],
    (draft, mutation) => {
      find(draft, need(mutation, "stepNumber")).branches = structuredClone(need(mutation, "branches"));
    },
  ],
  rename: [["name"], (draft, mutation) => (draft.name = need(mutation, "name"))],
  set_output: [["output"], (draft, { output }) => (isNothing(output) ? delete draft.output : (draft.output = output))],
  set_input_schema: [
    ["inputSchema"],
    (draft, { inputSchema }) => (inputSchema ? (draft.inputSchema = inputSchema) : delete draft.inputSchema),
  ],
};

function checked(step: object): Step {
  const { data, error } = parsePlainly(stepSchema, step);
  if (error) throw new Rejected(explainIssues(error), "Correct the step's fields.");
  return data;
}

/** Gives a new definition with every mutation applied in order, or throws and leaves the old one as it was. */
export function applyMutations(definition: Definition, mutations: readonly Mutation[]): Definition {
  const draft = structuredClone(definition);
  for (const [index, mutation] of mutations.entries()) {
    const [fields, edit] = EDITS[mutation.op];
    try {
      const given = (Object.keys(mutation) as (keyof Mutation)[]).filter((field) => mutation[field] !== undefined);
      const stray = given.find((field) => field !== "op" && !fields.includes(field));
      if (stray) throw new Rejected(`"${stray}" does not belong to this op.`, `It takes ${fields.join(", ")}.`);
      edit(draft, mutation);
    } catch (error) {
      if (!(error instanceof Rejected)) throw error;
      const message = `mutations[${index}] (${mutation.op}): ${error.message} Nothing was changed.`;
      throw new Refusal("INVALID_INPUT", message, error.hint);
    }
  }
  return draft;
}
