import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "@/lib/config";
import { Refusal } from "@/lib/errors";
import { pagesOf } from "@/lib/links";
import { differencesOf, type ReportedCase, STATUS_LABELS } from "@/lib/reports/report";
import type { ResultOf, Server } from "./server";
import { say, showProgress } from "./terminal";

type Batch = ResultOf<"get_test_batch">;

const POLL_SECONDS = 1;

export function show(testCase: ReportedCase, { origin, team }: Server) {
  const { status, name, durationMs, message, mismatches, runId } = testCase;
  say(`  ${STATUS_LABELS[status].padEnd(10)} ${name}${durationMs ? ` (${Math.ceil(durationMs)} ms)` : ""}`);
  if (status === "passed") return;
  const why = mismatches.length === 0 || mismatches[0]?.subject === "failure" ? message : undefined;
  const link = runId && origin + pagesOf(team.teamId).run(runId);
  for (const line of [why, ...differencesOf(testCase), link]) if (line) say(`${" ".repeat(15)}${line}`);
}

/** For a workflow whose cases could not run: it counts as a test that did not pass. */
function notRun(server: Server, cause: string, message: string): ReportedCase[] {
  const name = "Run its cases";
  const testCase: ReportedCase = {
    caseId: null,
    name,
    status: "errored",
    cause,
    message,
    mismatches: [],
    mismatchCount: 0,
  };
  show(testCase, server);
  return [testCase];
}

async function runBatch(server: Server, workflowId: string, stop: AbortSignal) {
  const { call, origin, team } = server;
  const ended = new Map<number, ReportedCase>();
  const asked = new Set<string | null>();

  function note({ results, counts }: Batch) {
    for (const { outcome: status, reviewId, ...result } of results) {
      if (status === "waiting_approval" && !asked.has(reviewId)) {
        asked.add(reviewId);
        say(`  ${"Waiting".padEnd(10)} ${result.name}: answer its review at ${origin}${pagesOf(team.teamId).inbox}`);
      }
      if (status === "queued" || status === "running" || status === "waiting_approval") continue;
      if (ended.has(result.caseId)) continue;
      ended.set(result.caseId, { ...result, status });
      show({ ...result, status }, server);
    }
    showProgress(`  ${ended.size} of ${counts.total} ended…`);
  }

  let batch = await call("run_test_cases", { workflowId, idempotencyKey: randomUUID(), waitSeconds: POLL_SECONDS });
  const { executionId } = batch;
  let cancelled = false;
  for (note(batch); !cancelled && (batch.status === "running" || batch.status === "waiting_approval"); note(batch)) {
    // The server does not hold a call for a batch that waits for a person.
    if (batch.status === "waiting_approval") await sleep(POLL_SECONDS * 1000);
    cancelled = stop.aborted;
    batch = await (cancelled
      ? call("cancel_test_batch", { executionId })
      : call("get_test_batch", { executionId, waitSeconds: POLL_SECONDS }));
  }
  const cases = batch.results.map(
    (result): ReportedCase =>
      ended.get(result.caseId) ?? {
        ...result,
        status: "incomplete",
        message: "It had not ended when it was cancelled.",
      },
  );
  return { cases, revision: batch.results[0]?.revision };
}

/** Runs a workflow's cases, and shows each as it ends. `stop` cancels those that are left. */
export async function runCases(
  server: Server,
  workflowId: string,
  stop: AbortSignal,
): Promise<{ cases: ReportedCase[]; revision?: number }> {
  if (stop.aborted) return { cases: notRun(server, "CANCELLED", String(stop.reason)) };
  try {
    return await runBatch(server, workflowId, stop);
  } catch (error) {
    if (error instanceof Refusal) return { cases: notRun(server, error.code, `${error.message} ${error.hint}`) };
    if (error instanceof SetupError) return { cases: notRun(server, "CONNECTION_FAILED", error.message) };
    throw error;
  }
}
