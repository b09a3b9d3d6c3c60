import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import { waitForBatch } from "@/lib/cases/batches/state";
import { defineTask } from "../define";
import { numberPageInput } from "../paging";
import { batchId, batchResult, findBatch, presentBatch, waitSeconds } from "./batch";

export const getTestBatch = defineTask({
  name: "get_test_batch",
  toolset: "cases",
  title: "Read a batch of test cases",
  description: "Returns the progress and the results so far of a call of run_test_cases (executionId from that call).",
  permission: "read",
  action: null,
  input: {
    executionId: batchId,
    waitSeconds: waitSeconds.default(0),
    omitPassed: z.boolean().default(false).describe("Leave the cases that passed out of results."),
    cursor: numberPageInput.cursor,
  },
  output: batchResult,
  async handle({ caller, onRun }, input) {
    const batch = await inWorkspace(caller.workspace.id, (tx) => findBatch(tx, caller, input.executionId));
    onRun?.(batch.id);
    await waitForBatch(batch, input.waitSeconds);
    return presentBatch(caller, batch, input);
  },
});
