// What a run's stream says, and how its reader puts that together. The server and the pages both use it.
import type { Attempt } from "./engine/trace";
import type { ErrorBody } from "./errors";
import type { RunStatus } from "./runs/status";

type Particular = "stepNumber" | "name" | "key" | "attempt" | "iterPath" | "workflowId" | "startedMs" | "durationMs";

/** An attempt without its data, which get_workflow_execution has once the run has ended. */
export type StepState = Pick<Attempt, Particular | "pinned" | "mocked" | "previewed"> & {
  status: Attempt["status"] | "running";
};

export type LiveStep = StepState & { logs: string[]; text: string };

/** `id` tells a run's attempts apart, and rises in the order that they start. */
export type StepEvent =
  | ({ type: "step"; id: number } & StepState)
  | { type: "log"; id: number; lines: string[] }
  | { type: "text"; id: number; from: number; text: string };

export type RunEvent =
  | StepEvent
  /** What follows tells the run from its beginning. */
  | { type: "start" }
  | { type: "end"; status: RunStatus }
  | { type: "refused"; error: ErrorBody };

/** Replaces the step that the event is about, so that an earlier copy of the list stays as it was. */
export function applyEvent(steps: (LiveStep | undefined)[], event: StepEvent): void {
  const known = steps[event.id];
  if (event.type === "step") {
    const { type: _type, id, ...state } = event;
    steps[id] = { ...state, logs: known?.logs ?? [], text: known?.text ?? "" };
  } else if (known && event.type === "log") steps[event.id] = { ...known, logs: known.logs.concat(event.lines) };
  else if (known && event.type === "text")
    steps[event.id] = { ...known, text: known.text.slice(0, event.from) + event.text };
}
