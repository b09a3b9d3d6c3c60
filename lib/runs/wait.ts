import { setTimeout as sleep } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { runs } from "@/db/schema/runs";
import { workspaces } from "@/db/schema/tenants";
import { inWorkspace } from "@/db/workspace";
import { Refusal } from "@/lib/errors";
import { driven } from "./drive";
import { LeaseLost } from "./lease";
import { resumesAt } from "./long-waits";
import { isRun, type Run } from "./run";
import { isInFlight } from "./status";

export const POLL_MS = 200;

/** A wait that ends with the run's deadline lasts this much longer, so that it reports the timeout itself. */
const GRACE_MS = 5000;

export function within<Value>(promise: Promise<Value>, ms: number) {
  return new Promise<Value | undefined>((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    void promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

const reread = (known: Run) =>
  inWorkspace(known.workspaceId, async (tx) => {
    const [run] = await tx.select().from(runs).where(isRun(known));
    if (run) return run;
    if ((await tx.$count(workspaces, eq(workspaces.id, known.workspaceId))) === 0)
      throw new Refusal("NOT_FOUND", "This run's workspace was deleted.", "Its runs went with it.");
    // An admission does not wait for the disk, so a crash of the database can take back a run that had yet to do anything.
    throw new Refusal(
      "MCP_ENFORCEMENT_UNAVAILABLE",
      "The database restarted before this run had sent anything.",
      "Try again, with the same idempotencyKey if the call has one.",
      1,
    );
  });

/** The run once it has ended or parked, or as it stands after `seconds`. Another server may be driving it. */
export async function waitForRun(known: Run, seconds: number): Promise<Run> {
  let until = Date.now() + seconds * 1000;
  if (seconds > 0 && until >= known.deadline.getTime()) until += GRACE_MS;
  let run = known;
  while (isInFlight(run.status) && +(resumesAt(run) ?? Date.now()) < until) {
    const own = driven.get(run.id);
    try {
      const ended = await (own ? within(own.done, until - Date.now()) : sleep(POLL_MS, undefined));
      run = ended ?? (await reread(known));
    } catch (error) {
      if (!(error instanceof LeaseLost)) throw error;
    }
  }
  return run;
}
