import { isRefusal } from "@/lib/engine/failure";
import type { Failure, Trace } from "@/lib/engine/trace";
import { shorten } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { doubtOf, mismatchesOf } from "./assertions";
import type { Mismatch, TestOutcome } from "./outcomes";
import { type Reach, reachOf } from "./reach";
import type { CaseSpec } from "./spec";

export interface Verdict {
  outcome: TestOutcome;
  cause?: string;
  message?: string;
  /** The first few, with large values cut short. */
  mismatches?: Mismatch[];
  mismatchCount?: number;
  reach?: Reach;
  /** The revision of each workflow that the run called, by ID. */
  called?: ReadonlyMap<string, number>;
}

/** The cause of a case that names what its workflow no longer has. */
export const CASE_OUTDATED = "CASE_OUTDATED";

const NO_FAULT_OF_THE_WORKFLOW = new Set([CASE_OUTDATED, "INTERNAL_ERROR", "OUTCOME_UNKNOWN"]);

function cut(value: Json): Json {
  const text = JSON.stringify(value);
  return text.length > LIMITS.mismatchValueBytes ? shorten(text, LIMITS.mismatchValueBytes) : value;
}

function kept(mismatch: Mismatch): Mismatch {
  const [path, expected, actual] = [shorten(mismatch.path, 500), cut(mismatch.expected), cut(mismatch.actual)];
  const truncated = expected !== mismatch.expected || actual !== mismatch.actual;
  return { ...mismatch, path, expected, actual, ...(truncated && { truncated }) };
}

function inWords({ subject, path, problem, expected, actual }: Mismatch, count: number) {
  const show = (value: Json, absent: boolean) => (absent ? "nothing" : shorten(JSON.stringify(value), 80));
  const where = subject === "route" || subject === "writes" ? path : `The ${subject}${path && ` at ${path}`}`;
  const more = count > 1 ? ` (and ${count - 1} more)` : "";
  return `${where}: expected ${show(expected, problem === "unexpected")}, got ${show(actual, problem === "missing")}${more}.`;
}

const failureInWords = ({ stepNumber, message, hint }: Failure) =>
  `${stepNumber === null ? "" : `Step ${stepNumber}: `}${shorten(message, 1000)}${hint ? ` ${shorten(hint, 1000)}` : ""}`;

export const erroredBy = (failure: Failure): Verdict => ({
  outcome: "errored",
  cause: failure.code,
  message: failureInWords(failure),
});

/** Passed where there is none. */
export function verdictOn(found: Iterable<Mismatch>): Verdict {
  const mismatches: Mismatch[] = [];
  let mismatchCount = 0;
  for (const mismatch of found) if (mismatchCount++ < LIMITS.mismatchesPerResult) mismatches.push(kept(mismatch));
  const [first] = mismatches;
  if (!first) return { outcome: "passed" };
  const cause = `${first.subject.toUpperCase()}_MISMATCH`;
  return { outcome: "failed", cause, message: inWords(first, mismatchCount), mismatches, mismatchCount };
}

/** For a run that succeeded or failed. What cannot be judged never passes. */
export function judge(spec: CaseSpec, trace: Trace): Verdict {
  const { failure } = trace;
  const reach = reachOf(trace.steps);
  if (failure && (isRefusal(failure.code) || NO_FAULT_OF_THE_WORKFLOW.has(failure.code)))
    return { ...erroredBy(failure), reach };
  const doubt = doubtOf(spec, trace);
  if (doubt) return { outcome: "incomplete", cause: "UNVERIFIED", message: doubt, reach };

  const verdict = verdictOn(mismatchesOf(spec, trace, reach));
  const byFailure = failure && verdict.mismatches?.[0]?.subject === "failure";
  return { ...verdict, ...(byFailure && { cause: failure.code, message: failureInWords(failure) }), reach };
}
