import { hash } from "node:crypto";
import type { Actor } from "@/lib/activity/entry";
import type { TestOutcome } from "@/lib/cases/outcomes";
import { LIMITS } from "@/lib/limits";
import { patternOf } from "./cause-pattern";
import { FAILURES } from "./counts";

/** The `source` of the results of Greenroom's own test cases. */
export const CASES_SOURCE = "greenroom";

export interface NewResult {
  /** These six are the test's identity. With a `caseId`, that and the browser are, so a new name changes nothing. */
  source: string;
  suite: string;
  className?: string;
  name: string;
  parameters?: string;
  browser?: string;
  outcome: TestOutcome;
  /** It passed on a retry. */
  flaky?: boolean;
  /** Default: whether it names a branch other than the workspace's main one. */
  workInProgress?: boolean;
  ranAt: Date;
  durationMs?: number | null;
  /** Why it did not pass: a code or an exception's type, and the same in words. */
  cause?: string | null;
  message?: string | null;
  commit?: string | null;
  branch?: string | null;
  owner?: string | null;
  /** Only those who see this workflow see the result. */
  workflowId?: string | null;
  /** Of the workflow or form. With `caseVersion` and `called` it says what was tested, where no commit does. */
  revision?: number | null;
  caseId?: number | null;
  caseVersion?: number | null;
  /** The workflows that its run called, each as `ID@revision`. */
  called?: string[];
  /** Its message may hold data from a Data Store. */
  readStore?: boolean;
  runId?: string | null;
  uploadId?: string | null;
  planExecutionId?: number | null;
}

const LONGEST_MS = 1e12;

/** PostgreSQL takes neither a NUL nor half a surrogate pair. */
const storable = (text: string | null | undefined, chars: number = LIMITS.testNameChars) =>
  text ? text.slice(0, chars).replace(/[\0\p{Cs}]/gu, "\ufffd") : undefined;

/** Makes rows of the SQL type `new_result`, for `record_results`. */
export function rowMaker(workspaceId: string, actor: Actor) {
  const keyOf = (text: string) => String(BigInt(`0x${hash("sha256", workspaceId + text).slice(0, 16)}`) >> 1n);
  const known = new Map<string, string>();
  function sharedKey(...parts: unknown[]) {
    const text = JSON.stringify(parts);
    if (!known.has(text)) known.set(text, keyOf(text));
    return known.get(text);
  }

  function causeOf({ outcome, cause, message, readStore, called }: NewResult) {
    if (!FAILURES.includes(outcome)) return undefined;
    const code = storable(cause);
    // Whoever sees the test sees its cause, so words that are hidden from some stay out of it.
    const pattern = message && !readStore && !called?.length ? storable(patternOf(message)) : undefined;
    return { cause_id: sharedKey("cause", code, pattern), code, pattern };
  }

  return (result: NewResult, workInProgress: boolean) => {
    const { source, suite, className = "", name, parameters = "", browser = "", outcome } = result;
    const { workflowId, caseId, commit, revision, caseVersion, called, durationMs } = result;
    const identity = caseId ? [caseId] : [source, suite, className, name, parameters];
    const tested = commit || revision ? [commit || null, revision, caseVersion, called?.toSorted() ?? []] : undefined;
    return {
      test_id: keyOf(JSON.stringify(["test", ...identity, browser, workflowId])),
      // The suite of a workflow's cases is its name, which may change.
      scope_id: sharedKey("scope", source, browser, workflowId, source === CASES_SOURCE && workflowId ? null : suite),
      coarse_id: sharedKey("coarse", source, browser),
      source: storable(source) ?? "",
      suite: storable(suite) ?? "",
      browser: storable(browser) ?? "",
      workflow_id: workflowId,
      case_id: caseId,
      class_name: storable(className) ?? "",
      name: storable(name) ?? "",
      parameters: storable(parameters) ?? "",
      owner: storable(result.owner),
      ran_at: result.ranAt.toISOString(),
      version: tested && sharedKey("version", ...tested),
      duration_ms:
        durationMs != null && durationMs >= 0 && durationMs < LONGEST_MS ? +durationMs.toFixed(3) : undefined,
      work_in_progress: workInProgress,
      retried: outcome === "passed" && result.flaky === true,
      read_store: result.readStore ?? false,
      called: called?.length ? called : undefined,
      outcome,
      message: storable(result.message, LIMITS.resultMessageChars),
      commit: storable(commit),
      branch: storable(result.branch),
      revision,
      case_version: caseVersion,
      run_id: result.runId,
      upload_id: result.uploadId,
      plan_execution_id: result.planExecutionId,
      actor: result.uploadId ? undefined : JSON.stringify(actor),
      ...causeOf(result),
    };
  };
}
