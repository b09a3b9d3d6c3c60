import { inWorkspace } from "@/db/workspace";
import type { Seat } from "@/lib/access/seat";
import type { StepEvent } from "@/lib/run-events";
import { visibleAmong } from "@/lib/workflows/find";
import { seesEveryWorkflow } from "../hidden-calls";

/** Keeps from a watcher what hidden-calls.ts keeps from a reader: once one call is hidden, all of them are. */
export class Sight {
  private readonly calledWorkflows = new Set<string>();
  private readonly calledSteps = new Set<number>();
  private hidesCalls = false;

  async filter(seat: Seat, events: StepEvent[]) {
    const unchecked = [];
    for (const event of events) {
      const workflowId = event.type === "step" && event.workflowId?.toLowerCase();
      if (!workflowId) continue;
      this.calledSteps.add(event.id);
      if (!this.calledWorkflows.has(workflowId)) unchecked.push(workflowId);
      this.calledWorkflows.add(workflowId);
    }
    if (unchecked.length > 0 && !seesEveryWorkflow(seat)) {
      const called = [...this.calledWorkflows];
      const visible = await inWorkspace(seat.workspace.id, (tx) => visibleAmong(tx, seat, called));
      this.hidesCalls ||= visible.length < called.length;
    }
    return this.hidesCalls ? events.filter(({ id }) => !this.calledSteps.has(id)) : events;
  }
}
