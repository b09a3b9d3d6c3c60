import pino from "pino";

/** To standard error, because the command's standard output may be JSON that a script reads. */
export const log = pino(
  { base: undefined, serializers: { err: withoutQueryValues } },
  pino.destination({ dest: 2, sync: true }),
);

/** A failed query's error repeats the query's values, which may be users' data. Its cause says what went wrong. */
function withoutQueryValues(error: unknown): unknown {
  if (!(error instanceof Error)) return String(error);
  if ("params" in error && error.cause) return withoutQueryValues(error.cause);
  return {
    type: error.name,
    message: error.message,
    code: "code" in error ? error.code : undefined,
    stack: error.stack,
  };
}
