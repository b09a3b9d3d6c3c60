import { eq } from "drizzle-orm";
import { caseBatches } from "@/db/schema/cases";
import { runs } from "@/db/schema/runs";
import { isBatch, stopBatches } from "@/lib/cases/batches/batch";
import { waitForBatch } from "@/lib/cases/batches/state";
import { cancelRuns, requireCancellable, SECONDS_TO_STOP } from "@/lib/runs/stop";
import { commit, defineTask } from "../define";
import { batchId, batchResult, findBatch, presentBatch } from "./batch";

const tool = { name: "cancel_test_batch", action: "test_cases.cancelled" } as const;

export const cancelTestBatch = defineTask({
  ...tool,
  toolset: "cases",
  title: "Cancel a batch of test cases",
  description:
    "Stops a call of run_test_cases (executionId from that call). Cases under way end as incomplete, and those that have not " +
    "started are skipped. What was already sent stays sent. A batch that has ended is left as it is.",
  permission: "test",
  destructive: true,
  input: { executionId: batchId },
  output: batchResult,
  async handle({ caller }, { executionId }) {
    const batch = await commit(caller, tool, async (tx) => {
      const batch = await findBatch(tx, caller, executionId);
      const { workspaceId, id, connectionId } = batch;
      for (const [workflowId, revision] of new Map(batch.items.map((item) => [item.workflowId, item.revision])))
        await requireCancellable(tx, caller, { workflowId, revision, connectionId });
      const why = `${caller.user.name} cancelled the batch.`;
      const stopped = await stopBatches(tx, workspaceId, eq(caseBatches.id, id), why);
      const { count, afterCommit } = await cancelRuns(tx, workspaceId, eq(runs.batchId, id));
      if (stopped.length + count === 0) return { result: batch, entry: null };
      await tx.update(caseBatches).set({ stopped: why }).where(isBatch(batch));
      const target = { type: "test_batch", id, name: `${batch.items.length} test cases` };
      return { result: batch, entry: { summary: "cancelled a batch of test cases", target }, afterCommit };
    });
    await waitForBatch(batch, SECONDS_TO_STOP);
    return presentBatch(caller, batch);
  },
});
