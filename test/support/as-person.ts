import { expect, vi } from "vitest";
import { seatsOfPerson } from "@/lib/access/seat";
import { startWorker } from "@/lib/jobs/worker";
import { invoke } from "@/lib/operations/invoke";
import { withDatabase } from "./greenroom";

/**
 * Calls operations as the dashboard's door does, for what only people may do: `work` gets `as(person)(name, args)`.
 * The server is killed meanwhile, because the embedded database takes one process. So this also shows what outlives it.
 */
export async function asPeople(greenroom, work) {
  for (const name of ["GREENROOM_ALLOW_HOSTS", "GREENROOM_DATA_DIR", "GREENROOM_SECRET_KEY", "DATABASE_URL"])
    vi.stubEnv(name, greenroom.environment[name]);
  await greenroom.stop();
  try {
    return await withDatabase(greenroom.database, async () => {
      const stopWorker = startWorker();
      const as =
        ({ userId }) =>
        async (name, args = {}) => {
          const seats = await seatsOfPerson(userId, 1);
          return invoke(
            seats.map((seat) => ({ ...seat, door: "dashboard", address: null, client: null })),
            name,
            args,
          );
        };
      return work(as).finally(stopWorker);
    });
  } finally {
    await greenroom.start();
  }
}

/** Approves every open review, and resolves to the run once it has ended. It is resumed here, with the server's settings. */
export async function approveAll(greenroom, person, executionId) {
  return asPeople(greenroom, async (as) => {
    const call = as(person);
    for (const { reviewId } of (await call("list_reviews")).items)
      await call("answer_review", { reviewId, decision: "approved" });
    const read = () => call("get_workflow_execution", { executionId });
    await expect.poll(async () => (await read()).status, { timeout: 10_000 }).toMatch(/succeeded|failed/);
    return read();
  });
}
