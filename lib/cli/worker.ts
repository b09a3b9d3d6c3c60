import { openDatabase } from "@/db/client";
import { config, SetupError } from "@/lib/config";
import { startWorker } from "@/lib/jobs/worker";
import { log } from "@/lib/log";
import { serveMetrics } from "./metrics";
import { requireRightKey } from "./right-key";
import { untilSignal } from "./until-signal";

export async function work() {
  if (!config().databaseUrl)
    throw new SetupError("A worker alone needs DATABASE_URL. On the embedded database, greenroom serve has its own.");
  log.level = config().logLevel;
  const closeDatabase = await openDatabase(config());
  await requireRightKey();
  await serveMetrics();
  const stopWorker = startWorker();
  console.log("Greenroom's worker is running.");
  await untilSignal();
  await stopWorker();
  await closeDatabase();
  process.exit();
}
