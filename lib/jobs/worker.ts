import { setTimeout as sleep } from "node:timers/promises";
import { endLapsedGrants } from "@/lib/access/oauth/lapsed-grants";
import { flushRefusals } from "@/lib/activity/refusals";
import { heldBatches, releaseBatches, resumeDueBatches } from "@/lib/cases/batches/drive";
import { config } from "@/lib/config";
import { closeBrowsers } from "@/lib/effects/browser/pool";
import { closeSandbox } from "@/lib/effects/sandbox";
import { tallyRuns } from "@/lib/insights/run-tallies";
import { releaseLanes } from "@/lib/plans/run/lane";
import { recoverExecutions } from "@/lib/plans/run/recover";
import { driven } from "@/lib/runs/drive";
import { renewLeases } from "@/lib/runs/heartbeat";
import { RELAY_MS, relayProgress } from "@/lib/runs/progress/relay";
import { resumeDueRuns } from "@/lib/runs/resume";
import * as jobs from "./all";
import { checkpoint, vacuum } from "./embedded-upkeep";
import { every } from "./every";
import { jobsInHand, startQueue } from "./queue";
import { deleteExpired } from "./retention";

const DRAIN_MS = 20_000;

/** Starts the background work. The function that it returns lets runs in flight end, then stops it. */
export function startWorker() {
  const stopHeartbeat = every(1000, renewLeases);
  const sweeps = [every(1000, resumeDueRuns), every(60_000, endLapsedGrants), every(60_000, deleteExpired)];
  sweeps.push(every(1000, resumeDueBatches), startQueue(Object.values(jobs)));
  if (config().databaseUrl) sweeps.push(every(RELAY_MS, relayProgress));
  sweeps.push(every(2000, recoverExecutions), every(60_000, tallyRuns));
  if (!config().databaseUrl) sweeps.push(every(60_000, checkpoint), every(600_000, vacuum));

  return async () => {
    await Promise.all(sweeps.map((stop) => stop()));
    releaseBatches();
    releaseLanes();
    // What is still running after this is resumed from its last checkpoint by the next worker.
    const giveUpAt = Date.now() + DRAIN_MS;
    while (driven.size + heldBatches.size + jobsInHand() > 0 && Date.now() < giveUpAt) await sleep(20);
    await stopHeartbeat();
    await flushRefusals();
    await closeSandbox();
    await closeBrowsers();
  };
}
