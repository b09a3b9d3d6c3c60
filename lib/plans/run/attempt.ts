import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { planResults } from "@/db/schema/plans";
import { inWorkspace } from "@/db/workspace";
import { recordRefusal } from "@/lib/activity/refusals";
import { erroredBy } from "@/lib/cases/judge";
import { kindOf } from "@/lib/cases/types/all";
import type { CaseResult } from "@/lib/cases/types/kind";
import { isRefusal, StepFailure } from "@/lib/engine/failure";
import { Refusal } from "@/lib/errors";
import { every } from "@/lib/jobs/every";
import { LIMITS } from "@/lib/limits";
import { log } from "@/lib/log";
import { BROKEN } from "@/lib/runs/drive";
import { newLeaseEnd } from "@/lib/runs/heartbeat";
import { Stopped } from "@/lib/runs/lease";
import { targetOf } from "../rows";
import { DEFAULT_PERSONA, NO_KNOWLEDGE } from "../settings";
import { targetFor } from "../targets";
import type { Turn } from "./admit";
import { isAttempt } from "./end";
import { isWanted, ledgerFor } from "./ledger";

/** How long a case may take to wind up once it is told to stop. */
const GRACE_MS = 10_000;

const CANCELLED: CaseResult = {
  outcome: "incomplete",
  cause: "CANCELLED",
  message: "The case was cancelled.",
  steps: [],
};

async function run(turn: Turn, controller: AbortController): Promise<CaseResult> {
  const { execution, result, testCase, caller } = turn;
  const { baseUrl, variables, pageTimeout, elementTimeout, knowledgeId, personaId } = execution.settings;
  try {
    return await kindOf(testCase.type).run(testCase.spec, {
      ...{ testCase, baseUrl, variables, pageTimeout, elementTimeout, seat: caller, signal: controller.signal },
      target: await targetFor(testCase.type, result.target),
      knowledgeId: knowledgeId === NO_KNOWLEDGE ? null : knowledgeId,
      personaId: personaId === DEFAULT_PERSONA ? null : personaId,
      ledger: ledgerFor(turn, controller),
      revision: result.revision,
      resultId: result.id,
      attempt: result.attempts,
    });
  } catch (error) {
    if (controller.signal.aborted) return CANCELLED;
    const known = error instanceof Refusal || error instanceof StepFailure;
    if (!known) log.error({ err: error, result: result.id }, "A test case broke.");
    const hint = error instanceof StepFailure ? error.details.hint : (error as Refusal).hint;
    return {
      ...erroredBy(known ? { stepNumber: null, code: error.code, message: error.message, hint } : BROKEN),
      steps: [],
    };
  }
}

/** Runs a case once, and keeps its lease meanwhile. It never rejects. */
export async function attempt(turn: Turn): Promise<CaseResult> {
  const { execution, result, caller } = turn;
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setTimeout(() => controller.abort(new Stopped("timeout")), LIMITS.caseSeconds * 1000);
  const stopHeartbeat = every(1000, () =>
    inWorkspace(result.workspaceId, async (tx) => {
      await tx.update(planResults).set({ leaseUntil: newLeaseEnd }).where(isAttempt(result));
      if (!(await isWanted(tx, turn))) controller.abort(new Stopped("cancelled"));
    }),
  );
  const givenUp = once(signal, "abort").then(() => sleep(GRACE_MS, CANCELLED, { ref: false }));
  const ended = await Promise.race([run(turn, controller), givenUp]);
  clearTimeout(timer);
  await stopHeartbeat();

  const { outcome, cause: code = "", message = "" } = ended;
  if (outcome === "passed") return ended;
  if (signal.aborted && (signal.reason as Stopped).reason === "timeout")
    return {
      ...ended,
      outcome: "failed",
      cause: "TIMEOUT",
      message: `The case did not end within ${LIMITS.caseSeconds} seconds.`,
    };
  // A stop can make a case fail, which then says nothing of what it tests.
  if (signal.aborted) return { ...ended, ...CANCELLED, steps: ended.steps };
  if (isRefusal(code) && !ended.run) {
    const target = targetOf("plan_execution", execution);
    const attempted = {
      action: "steps.executed",
      tool: null,
      attempt: `run test case ${result.caseId}`,
      target,
    } as const;
    await recordRefusal(caller, attempted, { code, message, hint: "" });
  }
  return ended;
}
