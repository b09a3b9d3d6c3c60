// A checked request becomes a run: one round trip to admit it, and one to store its end.
import { and, eq, sql } from "drizzle-orm";
import { sqlStateOf } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { statement } from "@/db/statements";
import { inWorkspace } from "@/db/workspace";
import type { Plan } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { admit } from "@/lib/runs/admit";
import { drive } from "@/lib/runs/drive";
import { isRun, type Run } from "@/lib/runs/run";
import { waitForRun, within } from "@/lib/runs/wait";
import { type Firing, triggeredRun } from "../fire";
import { type Answer, answerFor, BRIEF_MS, patienceMs } from "./answer";
import { findWebhook, noWebhook, type Webhook } from "./find";

/** What claim_delivery raises. */
const [CHANGED, PAST_RATE] = ["GR001", "GR002"];

const { placeholder } = sql;
const claimDelivery = statement<{ tokenHash: string | null; revision: number; most: number }>(
  sql`select claim_delivery(${placeholder("tokenHash")}, ${placeholder("revision")}, ${placeholder("most")})`,
);

/** By workspace, so that slow runs cannot fill a server that others share. */
const inFlight = new Map<string, number>();

function count(workspaceId: string, by: number) {
  const total = (inFlight.get(workspaceId) ?? 0) + by;
  if (total > 0) inFlight.set(workspaceId, total);
  else inFlight.delete(workspaceId);
}

/** The admission did not wait for the disk. A sender that is told "accepted" must be able to forget its request. */
const secure = (run: Run) =>
  inWorkspace(run.workspaceId, (tx) => tx.update(runs).set({ door: run.door }).where(isRun(run)));

async function runAndAnswer(run: Run, plan: Plan, { caller }: Webhook): Promise<Answer> {
  let early: Answer | undefined;
  let hasResponded: (nothing: undefined) => void;
  const responded = new Promise<undefined>((resolve) => (hasResponded = resolve));
  const { done, progress } = drive(run, plan, caller, undefined, (response) => {
    early = { ...response, executionId: run.id };
    hasResponded(undefined);
  });
  // Where its end cannot be stored here, a worker takes the run over.
  const end = done.catch(() => undefined).finally(() => count(run.workspaceId, -1));
  let ended = await within(Promise.race([end, responded]), patienceMs(plan));
  // A body that the trigger turned down gets its 400, however long that takes to store.
  if (progress.attempts[0]?.status === "failed") ended ??= await end;
  else if (early) ended ??= await within(end, BRIEF_MS);
  if (ended) return answerFor(plan, ended);
  await secure(run);
  return early ?? answerFor(plan, run);
}

async function answerAgain({ trigger }: Webhook, plan: Plan, { workspaceId, tool, idempotencyKey, fingerprint }: Run) {
  // The admission ended before it could prove this copy of the webhook current.
  if ((await findWebhook(trigger.tokenHash ?? "")).trigger.revision !== trigger.revision) throw noWebhook();
  const sameKey = and(eq(runs.tool, tool), eq(runs.idempotencyKey, idempotencyKey ?? ""));
  const [first] = await inWorkspace(workspaceId, (tx) => tx.select().from(runs).where(sameKey));
  if (first?.fingerprint !== fingerprint) {
    const message = "This request repeats the idempotency header of an earlier one that had another body.";
    throw new Refusal("IDEMPOTENCY_CONFLICT", message, "Give each delivery a value of its own.");
  }
  const run = await waitForRun(first, patienceMs(plan) / 1000);
  if (!run.trace) await secure(run);
  return answerFor(plan, run);
}

const tooMany = (message: string, hint: string, seconds: number) => new Refusal("RATE_LIMITED", message, hint, seconds);

export async function startDelivery(webhook: Webhook, plan: Plan, firing: Firing): Promise<Answer> {
  const { trigger, params, caller } = webhook;
  const { workspaceId, tokenHash, revision } = trigger;
  if ((inFlight.get(workspaceId) ?? 0) >= LIMITS.webhookRunsInFlight)
    throw tooMany(
      `The workspace has its limit of ${LIMITS.webhookRunsInFlight} webhook runs under way.`,
      "Send it again shortly.",
      1,
    );
  const most = params.requestsPerMinute ?? LIMITS.webhookRequestsPerMinute;
  const admitted = triggeredRun(caller, trigger, plan, firing);
  count(workspaceId, 1);
  try {
    await admit(caller, [admitted], { last: [claimDelivery({ tokenHash, revision, most })] });
  } catch (error) {
    count(workspaceId, -1);
    if (error instanceof Refusal && error.code === "IDEMPOTENCY_CONFLICT")
      return answerAgain(webhook, plan, admitted.run);
    if (sqlStateOf(error) === CHANGED) throw noWebhook();
    if (sqlStateOf(error) !== PAST_RATE) throw error;
    throw tooMany(
      `This webhook takes ${most} requests a minute.`,
      "Send it again later, or raise its requestsPerMinute.",
      60,
    );
  }
  return runAndAnswer(admitted.run, plan, webhook);
}
