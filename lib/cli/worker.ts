import { openDatabase } from "@/db/client";
import { config, SetupError } from "@/lib/config";
import { startWorker } from "@/lib/jobs/worker";
import { untilSignal } from "./until-signal";

export async function work() {
  if (!config().databaseUrl)
    throw new SetupError("A worker alone needs DATABASE_URL. On the embedded database, greenroom serve has its own.");
  const closeDatabase = await openDatabase(config());
  const stopWorker = startWorker();
  console.log("Greenroom's worker is running.");
  await untilSignal();
  await stopWorker();
  await closeDatabase();
  process.exit();
}
