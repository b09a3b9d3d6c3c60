import { seatsOfPerson } from "@/lib/access/seat";
import { startWorker } from "@/lib/jobs/worker";
import { invoke } from "@/lib/operations/invoke";
import { withDatabase } from "./greenroom";

/**
 * Calls operations as the dashboard's door does, for what only people may do: `work` gets `as(person)(name, args)`.
 * The server is killed meanwhile, because the embedded database takes one process. So this also shows what outlives it.
 */
export async function asPeople(greenroom, work) {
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
