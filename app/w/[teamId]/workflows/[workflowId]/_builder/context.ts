import { createContext, use } from "react";
import type { Definition, Step } from "@/lib/engine/definition";
import type { Mutation } from "@/lib/engine/mutation-schema";
import type { Problem } from "@/lib/engine/problem";
import type { Json } from "@/lib/json";
import type { StepStatuses } from "../../../_graph/step-status";
import type { StepType } from "./step-types";

/** By step number. */
export type StepOutputs = Partial<Record<number, Json>>;

export interface Builder {
  teamId: string;
  workflowId: string;
  /** As it is on screen, with the edits that are not saved yet. */
  definition: Definition;
  /** The last that was saved. */
  revision: number;
  /** For a viewer, and for an older revision. */
  readOnly: boolean;
  /** False for a viewer, and for an older revision. */
  mayTest: boolean;
  /** By key. */
  stepTypes: ReadonlyMap<string, StepType>;
  problems: Problem[];
  selected: Step | undefined;
  /** Opens a step's panel or, with no number, the workflow's. `tab` is the ID of a slot. */
  select(stepNumber: number | undefined, tab?: string): void;
  /** One edit, which can be undone. If it is refused, a toast says why and it gives false. */
  apply(mutations: Mutation[]): boolean;
  /** As `apply`. Edits of one `group` that follow quickly are undone together. */
  edit(change: (definition: Definition) => Definition, group?: string): boolean;
  /** Finishes saving, and gives the revision that holds what is on screen. Null: it was refused, and the page says why. */
  flush(): Promise<number | null>;
  /** Replaces the marks on the canvas. */
  setStepStatuses(statuses: StepStatuses): void;
  /** Adds to the outputs that references are picked from. */
  setStepOutputs(outputs: StepOutputs): void;
  /** What each step last gave, in a test on this page or in a recent run. */
  stepOutputs: StepOutputs;
}

export const BuilderContext = createContext<Builder | null>(null);

export function useBuilder() {
  const builder = use(BuilderContext);
  if (!builder) throw new Error("useBuilder is for the parts of the builder.");
  return builder;
}
