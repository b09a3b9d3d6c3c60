import { and, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { weeklySummaries } from "@/db/schema/meetings";
import { workspaces } from "@/db/schema/tenants";
import { inWorkspace } from "@/db/workspace";
import { may } from "@/lib/access/permissions";
import { type Caller, callerOf, currentSeat } from "@/lib/access/seat";
import { record } from "@/lib/activity/record";
import { defineJob, enqueue } from "@/lib/jobs/queue";
import { nextTime } from "@/lib/schedules";
import { type Destinations, sendSummary } from "./send";
import { composeSummary } from "./summary";

export const isSummaryOf = (workspaceId: string) => eq(weeklySummaries.workspaceId, workspaceId);

export const findSummary = async (tx: Transaction, workspaceId: string) =>
  (await tx.select().from(weeklySummaries).where(isSummaryOf(workspaceId)))[0];

/** Queues the next sending, and gives the time to store as `nextAt`. A job for any other time does nothing. */
export async function queueNext(
  tx: Transaction,
  { id: workspaceId, timeZone }: { id: string; timeZone: string },
  { weekday, hour }: { weekday: number; hour: number },
) {
  const at = nextTime({ cron: `0 ${hour} * * ${weekday}`, timeZone }, new Date());
  if (!at) throw new Error("A weekly time never comes.");
  await enqueue(tx, weeklySummary, { workspaceId, at: at.toISOString() }, { at });
  return at;
}

/** The summary goes at an hour of the workspace's clock, so a new time zone moves the next one. */
export async function followTimeZone(tx: Transaction, workspace: { id: string; timeZone: string }) {
  const [settings] = await tx.select().from(weeklySummaries).where(isSummaryOf(workspace.id)).for("update");
  if (!settings) return;
  const nextAt = await queueNext(tx, workspace, settings);
  await tx.update(weeklySummaries).set({ nextAt }).where(isSummaryOf(workspace.id));
}

async function noteDelivery(tx: Transaction, workspaceId: string, problems: string[]) {
  const lastDelivery = { at: new Date().toISOString(), problems };
  await tx.update(weeklySummaries).set({ lastDelivery }).where(isSummaryOf(workspaceId));
  return lastDelivery;
}

/** Sends it, and notes how that went on the settings and in the activity log. */
export async function deliver(caller: Caller, destinations: Destinations, tool: string | null) {
  const workspaceId = caller.workspace.id;
  const problems = await sendSummary(caller, destinations, await composeSummary(caller));
  const summary = `${problems.length > 0 ? "could not deliver all of" : "sent"} the weekly summary${tool ? "" : ", on its schedule"}`;
  return inWorkspace(workspaceId, async (tx) => {
    await record(tx, caller, { action: "summaries.sent", tool, summary, after: { problems } });
    return noteDelivery(tx, workspaceId, problems);
  });
}

const AUTHOR_GONE = "The admin who set this up is no longer one, so nothing was sent. Save it again to take it over.";
const CUT_SHORT = "Sending began, and has not ended. If that stays so, the server stopped meanwhile.";

/** The week is claimed before anything is sent: a summary that a crash loses is better than one that comes twice. */
async function claim(tx: Transaction, workspaceId: string, at: Date) {
  const [due] = await tx
    .select({ settings: weeklySummaries, timeZone: workspaces.timeZone })
    .from(weeklySummaries)
    .innerJoin(workspaces, eq(workspaces.id, weeklySummaries.workspaceId))
    .where(and(isSummaryOf(workspaceId), eq(weeklySummaries.nextAt, at)))
    .for("update", { of: weeklySummaries });
  if (!due) return undefined;
  const { settings, timeZone } = due;
  const nextAt = await queueNext(tx, { id: workspaceId, timeZone }, settings);
  await tx.update(weeklySummaries).set({ nextAt }).where(isSummaryOf(workspaceId));
  const seat = await currentSeat(tx, { workspaceId, userId: settings.userId, connectionId: null });
  const allowed = seat && may(seat, "announce");
  await noteDelivery(tx, workspaceId, [allowed ? CUT_SHORT : AUTHOR_GONE]);
  return allowed ? { seat, destinations: settings.destinations } : undefined;
}

export const weeklySummary = defineJob<{ workspaceId: string; at: string }>({
  name: "weekly-summary",
  slots: 2,
  expireSeconds: 120,
  retries: 10,
  async handle({ workspaceId, at }): Promise<void> {
    const claimed = await inWorkspace(workspaceId, (tx) => claim(tx, workspaceId, new Date(at)));
    if (!claimed) return;
    await deliver(callerOf(claimed.seat, { door: "trigger", address: null, client: null }), claimed.destinations, null);
  },
});
