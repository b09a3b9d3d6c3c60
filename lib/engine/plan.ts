import type { Json, JsonObject } from "@/lib/json";
import type { Definition, Step } from "./definition";
import type { SecretRef } from "./host";
import type { Soon, StepContext, StepKind } from "./kind";
import type { Problem } from "./problem";
import type { Evaluate, Reference } from "./templates/scope";

/** A reference, and for `$item`, the list that the step itself is going through. */
export type Read = Reference & { ownList?: { source: Read | undefined } };

export interface Params {
  /** With templates resolved, and without the literal params. */
  resolve: Evaluate<JsonObject>;
  /** Adds the literal params and applies the kind's schema. Throws INVALID_PARAMS. */
  check(resolved: JsonObject): JsonObject;
}

export interface PlannedStep {
  step: Step;
  kind: StepKind;
  secrets: SecretRef[];
  /** The earlier steps whose output this one reads. `$item` counts as the repeater or agent that supplies it. */
  reads: number[];
  references: Read[];
  /** The repeater or agent that runs this step. Absent at the top level. */
  owner?: PlannedStep;
  /** The steps that this one owns, in the order that they run. */
  body: PlannedStep[];
  tools: number[];
  forEach?: Evaluate<readonly Json[]>;
  params: Params;
  /** From the kind's `prepare`. */
  prepared?: (context: StepContext) => Soon<Json>;
}

/** A definition with all its parsing and checking done. It is never changed, so any number of runs share it. */
export interface Plan {
  definition: Definition;
  problems: Problem[];
  steps: ReadonlyMap<number, PlannedStep>;
  trigger: PlannedStep | undefined;
  secrets: SecretRef[];
  calledWorkflowIds: string[];
  /** The top-level steps, breadth-first, each after all its predecessors. */
  order: PlannedStep[];
  output?: Evaluate<Json>;
  /** Says what is wrong with an input, by `inputSchema`. */
  checkInput?: (input: Json) => string | undefined;
}
