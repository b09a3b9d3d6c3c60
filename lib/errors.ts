export const STATUS_OF_CODE = {
  INVALID_INPUT: 400,
  UNAUTHENTICATED: 401,
  CREDITS_EXHAUSTED: 402,
  PERMISSION_DENIED: 403,
  MCP_PAUSED: 403,
  MCP_TEST_LIVE_REFUSED: 403,
  NOT_FOUND: 404,
  IDEMPOTENCY_CONFLICT: 409,
  REVISION_CONFLICT: 409,
  PUBLISH_BLOCKED: 409,
  LIMIT_EXCEEDED: 413,
  TEST_INPUTS_MISSING: 422,
  RATE_LIMITED: 429,
  MCP_CONCURRENCY_LIMIT: 429,
  INTERNAL_ERROR: 500,
  MCP_ENFORCEMENT_UNAVAILABLE: 503,
} as const;

export type RefusalCode = keyof typeof STATUS_OF_CODE;

export interface ErrorBody {
  code: RefusalCode;
  message: string;
  hint: string;
}

/** A call that was turned down. The hint says what to do next, and who can do it. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly hint: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }

  toJSON(): ErrorBody {
    return { code: this.code, message: this.message, hint: this.hint };
  }
}

/** Says the same for what never existed, what is in another workspace and what the caller may not see. */
export const notFound = (noun: string, id: string | number, listTool: string) =>
  new Refusal(
    "NOT_FOUND",
    `There is no ${noun} ${id} in this workspace.`,
    `${listTool} lists the ones that you can see.`,
  );

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** A failed query's error repeats the query's values, which may be users' data. Its cause says what went wrong. */
export const withoutQueryValues = (error: unknown): unknown =>
  error instanceof Error && "params" in error && error.cause ? withoutQueryValues(error.cause) : error;

export const safeguardsUnavailable = () =>
  new Refusal(
    "MCP_ENFORCEMENT_UNAVAILABLE",
    "The workspace's safeguards could not be read, so nothing ran.",
    "Try again in a few seconds, with the same idempotencyKey if the call has one.",
    5,
  );
