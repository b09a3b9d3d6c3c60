export type FailureCode =
  | "MCP_TEST_SECRETS_REFUSED"
  | "MCP_TEST_DATA_STORE_REFUSED"
  | "MCP_TEST_LIVE_REFUSED"
  | "MCP_PAUSED"
  | "MCP_ENFORCEMENT_UNAVAILABLE"
  | "PERMISSION_DENIED"
  | "CREDITS_EXHAUSTED"
  | "TEMPLATE_UNRESOLVED"
  | "TEMPLATE_ERROR"
  | "INVALID_PARAMS"
  | "INVALID_INPUT"
  | "NOT_FOUND"
  | "REVISION_CONFLICT"
  | "HOST_NOT_ALLOWED"
  | "CONNECTION_FAILED"
  | "HTTP_ERROR"
  | "SERVICE_ERROR"
  | "CODE_ERROR"
  | "STEP_FAILED"
  | "STEP_TIMEOUT"
  | "LIMIT_EXCEEDED"
  | "OUTCOME_UNKNOWN"
  | "INTERNAL_ERROR";

export interface FailureDetails {
  /** What to try next. */
  hint?: string;
  /** How long the service asked us to wait before a retry. */
  retryAfterMs?: number;
  /** The failure comes from the journal, so the wait before its retry has been served already. */
  replayed?: boolean;
  /** Whether the service may have acted on the call, where the code does not tell. */
  mayHaveArrived?: boolean;
  /** What the step printed before it failed. */
  logs?: string[];
  /** A limit on the whole run was passed. */
  runWide?: boolean;
  /** Set by the engine: the step at fault, where that is one inside a loop or a tool. */
  stepNumber?: number;
}

/** Why a step failed, in words for the workflow's author. */
export class StepFailure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
    readonly details: FailureDetails = {},
  ) {
    super(message);
  }
}

/** Thrown by the host to set a run aside until a person answers or a time comes. The engine unwinds without a failure. */
export class Parked extends Error {
  /** In epoch milliseconds. */
  constructor(readonly until?: number) {
    super();
  }

  get status() {
    return this.until === undefined ? "waiting_approval" : "queued";
  }
}

/** The failures that are a safeguard saying no. */
export const REFUSALS: ReadonlySet<string> = new Set<FailureCode>([
  "MCP_TEST_SECRETS_REFUSED",
  "MCP_TEST_DATA_STORE_REFUSED",
  "MCP_TEST_LIVE_REFUSED",
  "MCP_PAUSED",
  "MCP_ENFORCEMENT_UNAVAILABLE",
  "PERMISSION_DENIED",
  "CREDITS_EXHAUSTED",
  "HOST_NOT_ALLOWED",
]);

export const isRefusal = (code: string) => REFUSALS.has(code as FailureCode);

/** A safeguard's refusal or a run-wide limit. Nothing may swallow it: not `onError`, and not an agent. */
export const endsTheRun = ({ code, details }: StepFailure) => isRefusal(code) || details.runWide === true;
