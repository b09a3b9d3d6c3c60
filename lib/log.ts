import pino from "pino";
import { withoutQueryValues } from "./errors";

/** To standard error, because the command's standard output may be JSON that a script reads. */
export const log = pino(
  {
    base: undefined,
    formatters: { level: (level) => ({ level }) },
    timestamp: pino.stdTimeFunctions.isoTime,
    serializers: { err: describeError },
  },
  pino.destination({ dest: 2, sync: true }),
);

function describeError(thrown: unknown) {
  const error = withoutQueryValues(thrown);
  if (!(error instanceof Error)) return String(error);
  return {
    type: error.name,
    message: error.message,
    code: "code" in error ? error.code : undefined,
    stack: error.stack,
  };
}
