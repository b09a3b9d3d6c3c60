// What a test case lays over a run, and what the run keeps so that the case can be judged.
import type { Json, JsonObject } from "@/lib/json";
import type { FailureCode } from "./failure";

/** Stands in for a step. Each of the optional fields before `output` narrows where it applies. */
export interface Mock {
  stepNumber: number;
  /** The called workflow that the step belongs to. Absent: the run's own. */
  workflowId?: string;
  iterPath?: string;
  item?: number;
  attempt?: number;
  output?: Json;
  error?: { code: FailureCode; message: string };
}

export interface Script {
  mocks: Mock[];
  /** What `now()` reads, in epoch milliseconds. */
  now?: number;
}

/** One call of a step that writes: sent, held back or mocked. */
export interface Write {
  stepNumber: number;
  workflowId?: string;
  key: string;
  /** As a preview shows them. */
  params: JsonObject;
  unverified: boolean;
}

/** Kept only by a run with a script. */
export interface Observed {
  writes: Write[];
  /** The first reason why a real run might have gone another way. */
  doubt?: string;
}
