import type { Seat } from "@/lib/access/seat";
import type { Verdict } from "@/lib/cases/judge";
import { executeCase } from "@/lib/cases/execute";
import { execute } from "@/lib/engine/execute";
import type { Host } from "@/lib/engine/host";
import type { Plan } from "@/lib/engine/plan";
import type { Attempt, Failure, Outcome } from "@/lib/engine/trace";
import { telemetry } from "@/lib/telemetry";
import { log } from "@/lib/log";
import type { Journal } from "./checkpoint";
import { nextTurn } from "@/lib/turns";
import { finishRun } from "./finish";
import { hostFor } from "./host";
import { LeaseLost, Stopped } from "./lease";
import { RunLedger } from "./ledger";
import { RunProgress } from "./progress/record";
import type { Run } from "./run";

export interface Driven {
  run: Run;
  controller: AbortController;
  /** What it has done so far, and in the end a test case's verdict. */
  progress: RunProgress & { verdict?: Verdict };
  /** Resolves once the run's end is committed. */
  done: Promise<Run>;
}

/** The runs that this process holds the lease of, by ID. */
export const driven = new Map<string, Driven>();

/** A resumed run gets this long to replay its journal, so that its trace shows what it did even if its time is up. */
const REPLAY_MS = 2000;

const LONG_TRACE_BYTES = 64 * 1024;

export const BROKEN: Failure = {
  stepNumber: null,
  code: "INTERNAL_ERROR",
  message: "Greenroom could not carry this run on. Writes that it had already sent stay sent.",
  hint: "The server's log has the cause.",
};

async function runToEnd(
  run: Run,
  plan: Plan,
  ledger: RunLedger,
  { signal }: AbortController,
  progress: Driven["progress"],
  onResponse: Host["onResponse"],
): Promise<Run> {
  const onStart = (attempt: Attempt) => void progress.attempts.push(attempt);
  let ending: Pick<Run, "status" | "trace" | "failure">;
  let leaseUntil: Date | null = null;
  try {
    const host = { ...hostFor(run, plan, ledger, signal, progress), onStart, onResponse };
    const outcome: Outcome & { verdict?: Verdict } = await (run.testCase
      ? executeCase(plan, run.start, host, run.testCase)
      : execute(plan, run.start, host));
    const { status, trace, until } = outcome;
    if (until) leaseUntil = new Date(until);
    progress.verdict = outcome.verdict && { ...outcome.verdict, called: host.called.revisions };
    const stopped = status === "cancelled" && signal.reason instanceof Stopped ? signal.reason.reason : undefined;
    ending = { status: stopped ?? status, trace, failure: trace.failure };
  } catch (error) {
    if (!(signal.reason instanceof LeaseLost)) log.error({ err: error, run: run.id }, "A run broke.");
    ending = { status: "failed", trace: null, failure: BROKEN };
  }
  if (signal.reason instanceof LeaseLost) throw signal.reason;
  const ended = {
    ...run,
    ...ending,
    leaseUntil,
    credits: ledger.credits,
    readStore: ledger.readStore,
    durationMs: msSince(run.retryOf ? +run.createdAt : run.start.startedAt),
  };
  if (ended.failure) await ledger.logRefusal(ended.failure, plan.definition.name);
  await ledger.close(ended);
  // Neither storing nor presenting a long trace can stop halfway.
  const isLong = progress.attempts.reduce((bytes, { outputBytes = 0 }) => bytes + outputBytes, 0) > LONG_TRACE_BYTES;
  if (isLong) await nextTurn(run.workspaceId);
  const status = await finishRun(ended, ledger, progress.verdict);
  if (isLong) await nextTurn(run.workspaceId);
  telemetry.emit("run", { kind: run.kind, status, ms: ended.durationMs });
  return { ...ended, leaseId: null, status };
}

const msSince = (startedAt: number) => Math.max(0, Math.round((preciseNow() - startedAt) * 100) / 100);

/** The wall clock, to a fraction of a millisecond for as long as it has not been set or the machine suspended. */
export function preciseNow() {
  const [precise, wall] = [performance.timeOrigin + performance.now(), Date.now()];
  return Math.abs(precise - wall) < 2 ? precise : wall;
}

/** Executes a run whose lease this process has just taken. With a journal, it resumes. */
export function drive(
  run: Run,
  plan: Plan,
  seat: Seat | undefined,
  journal?: Journal,
  onResponse?: Host["onResponse"],
): Driven {
  const controller = new AbortController();
  const timeLeft = Math.max(run.deadline.getTime() - Date.now(), journal ? REPLAY_MS : 0);
  const timer = setTimeout(() => controller.abort(new Stopped("timeout")), timeLeft);
  const progress = new RunProgress();
  const ledger = new RunLedger(run, seat, controller, journal);
  const done = runToEnd(run, plan, ledger, controller, progress, onResponse).finally(() => {
    clearTimeout(timer);
    if (driven.get(run.id) === entry) driven.delete(run.id);
  });
  // Nobody may be waiting. A run whose end was not stored keeps no lease, so a worker resumes it.
  done.catch(
    (error: unknown) =>
      error instanceof LeaseLost || log.error({ err: error, run: run.id }, "A run's end was not stored."),
  );
  const entry = { run, controller, progress, done };
  driven.set(run.id, entry);
  return entry;
}
