import { and, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { caseBatches } from "@/db/schema/cases";
import { planExecutions } from "@/db/schema/plans";
import { runs } from "@/db/schema/runs";
import { workspaces } from "@/db/schema/tenants";
import { stopBatches } from "@/lib/cases/batches/batch";
import { stopExecutions } from "@/lib/plans/run/end";
import { cancelRuns } from "@/lib/runs/stop";
import { defineChange } from "../define";

export const stopAllRuns = defineChange({
  name: "stop_all_runs",
  toolset: "admin",
  title: "Stop all runs",
  description: "Cancels every run that a connection started, and refuses new ones, previews too, until resume_runs.",
  permission: "administer",
  action: "safeguards.stopped",
  destructive: true,
  input: {},
  output: z.object({ stopped: z.literal(true), cancelledRuns: z.number() }),
  async handle({ tx, caller }) {
    const { id, name } = caller.workspace;
    const changed = await tx
      .update(workspaces)
      .set({ stopped: true })
      .where(and(eq(workspaces.id, id), eq(workspaces.stopped, false)))
      .returning({ id: workspaces.id });
    const why = "An admin stopped all runs from connections.";
    await stopExecutions(tx, id, isNotNull(planExecutions.connectionId), why);
    await stopBatches(tx, id, isNotNull(caseBatches.connectionId), why);
    const { count, afterCommit } = await cancelRuns(tx, id, isNotNull(runs.connectionId));
    return {
      result: { stopped: true as const, cancelledRuns: count },
      entry: {
        summary: `stopped all runs from connections, cancelling ${count}`,
        target: { type: "safeguards", id, name },
        before: { stopped: changed.length === 0 },
        after: { stopped: true },
      },
      afterCommit,
    };
  },
});
