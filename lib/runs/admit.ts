import { sql } from "drizzle-orm";
import { sqlStateOf } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { insertStatement, statement } from "@/db/statements";
import { batchInWorkspace, type Statement } from "@/db/workspace";
import { may, settingsLink } from "@/lib/access/permissions";
import { requireUnpaused } from "@/lib/access/safeguards";
import type { Caller } from "@/lib/access/seat";
import type { Entry } from "@/lib/activity/entry";
import { recordStatement } from "@/lib/activity/record";
import type { WriteMode } from "@/lib/engine/host";
import type { Plan } from "@/lib/engine/plan";
import { Refusal, safeguardsUnavailable } from "@/lib/errors";
import { log } from "@/lib/log";
import type { Workflow } from "@/lib/workflows/find";
import { refuseProblems } from "@/lib/workflows/refuse-problems";
import { LeaseLost, NOT_THE_HOLDER } from "./lease";
import type { Run } from "./run";
import { requireCredit } from "./usage";

const spendsCredits = (plan: Plan) =>
  [...plan.steps.values()].some(({ kind }) => ["read", "write", "ai"].includes(kind.effect));

/** The rules that a test of a workflow's newest revision must pass before anything runs. */
export async function requireTestable(caller: Caller, workflow: Workflow, plan: Plan, mode: WriteMode) {
  if (workflow.liveRevision === workflow.revision && !may(caller, "operate")) {
    throw new Refusal(
      "MCP_TEST_LIVE_REFUSED",
      `The newest revision of “${workflow.name}” is Live, and only Full access may test what is Live.`,
      `Save a change to make a draft and test that, or ask an admin for Full access at ${settingsLink(caller)}`,
    );
  }
  requireUnpaused(caller, mode);
  refuseProblems(
    "The workflow cannot run.",
    plan.problems.filter(({ severity }) => severity === "error"),
  );
  if (mode === "execute" && spendsCredits(plan)) await requireCredit(caller);
}

/** What claim_run_slot raises. */
export const NO_SLOT = "53400";

/** The class of states that the caller's own statements raise, and that it answers for. */
const OURS = "GR";

const claimSlot = statement<{ slots: number }>(sql`select claim_run_slot(${sql.placeholder("slots")})`);
const insertRun = insertStatement(runs);

/**
 * Stores runs with their activity entries, all or none, in one round trip. Unless `durable`, the commit does not wait for the disk: the
 * run's first checkpoint or its end, which come before any write or answer, carry it there. `first` and `last` go around them.
 */
export async function admit(
  caller: Caller,
  admitted: { run: Run; entry: Entry }[],
  { durable = false, first = [] as Statement[], last = [] as Statement[] },
) {
  const { maxConcurrentRuns } = caller.workspace;
  // The slot is claimed last, so that other admissions wait for this one's commit and nothing else.
  const statements = [...first];
  for (const { run, entry } of admitted) statements.push(insertRun(run), recordStatement(caller, entry));
  for (const after of last) statements.push(after);
  if (caller.connection) statements.push(claimSlot({ slots: maxConcurrentRuns }));
  try {
    await batchInWorkspace(caller.workspace.id, statements, { durable });
  } catch (error) {
    const state = sqlStateOf(error);
    if (state === "23505") throw keyConflict();
    if (state === NO_SLOT) throw noSlot(caller);
    if (state === NOT_THE_HOLDER) throw new LeaseLost();
    if (state?.startsWith(OURS)) throw error;
    log.error({ err: error }, "A run could not be admitted.");
    throw safeguardsUnavailable();
  }
}

export const noSlot = (caller: Caller) =>
  new Refusal(
    "MCP_CONCURRENCY_LIMIT",
    `This workspace has reached its limit of ${caller.workspace.maxConcurrentRuns} runs in flight.`,
    `Try again when one has ended. An admin can raise the limit at ${settingsLink(caller)}`,
    1,
  );

export const keyConflict = () =>
  new Refusal(
    "IDEMPOTENCY_CONFLICT",
    "This idempotencyKey was already used with other input.",
    "Use a fresh key for a new run. Repeat a key only with the same input, to get the first run's answer.",
  );
