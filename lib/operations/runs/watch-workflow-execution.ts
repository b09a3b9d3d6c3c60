import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import type { RunEvent } from "@/lib/run-events";
import { lookAt, watchRun } from "@/lib/runs/progress/watch";
import { defineQuery } from "../define";

/** This server's open streams, by workspace. */
const watchers = new Map<string, number>();

async function* counted(caller: Caller, executionId: string) {
  const { id } = caller.workspace;
  const open = () => watchers.get(id) ?? 0;
  if (open() >= LIMITS.watchersPerWorkspace) {
    const message = `This workspace is watching ${LIMITS.watchersPerWorkspace} runs already, which is the limit.`;
    throw new Refusal("RATE_LIMITED", message, "Close a stream, or poll get_workflow_execution.", 5);
  }
  watchers.set(id, open() + 1);
  try {
    yield* watchRun(caller, executionId);
  } finally {
    if (open() > 1) watchers.set(id, open() - 1);
    else watchers.delete(id);
  }
}

/** Not in the catalogue, because its answer is a stream: transports/run-events.ts serves it. */
export const watchWorkflowExecution = defineQuery({
  name: "watch_workflow_execution",
  toolset: "runs",
  title: "Watch a run",
  description: "Streams a run's steps, logs and model output, from its beginning.",
  permission: "read",
  input: { executionId: fields.executionId },
  output: z.object({ batches: z.custom<AsyncGenerator<RunEvent[]>>() }),
  async handle({ tx, caller }, { executionId }) {
    const { id } = await lookAt(tx, caller, executionId.toLowerCase());
    return { batches: counted(caller, id) };
  },
});
