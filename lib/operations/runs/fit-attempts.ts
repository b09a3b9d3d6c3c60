import { z } from "zod";
import { isPast } from "@/lib/engine/size";
import { type Attempt, attemptSchema, type StepError } from "@/lib/engine/trace";
import type { Json } from "@/lib/json";
import { bytesOf, clip } from "../budget";

export const shownAttempt = attemptSchema.extend({
  index: z.number().describe("Its place in the whole trace: get_workflow_execution's attemptIndex."),
  outputOmitted: z.boolean().describe("The output was left out for its size. get_workflow_execution returns it."),
  truncated: z.boolean().describe("The output, input, logs or routing were left out, or the error was shortened."),
});
export type ShownAttempt = z.infer<typeof shownAttempt>;

export const ERROR_BYTES = 500;

/** The same object where nothing had to be cut. */
export function clipError<Failure extends StepError>(error: Failure, bytes: number): Failure {
  const [message, hint] = [clip(error.message, bytes), error.hint && clip(error.hint, bytes)];
  return message === error.message && hint === error.hint ? error : { ...error, message, hint };
}

export const show = (attempt: Attempt, index: number): ShownAttempt => ({
  ...attempt,
  index,
  outputOmitted: false,
  truncated: false,
});

const bare = (attempt: ShownAttempt): ShownAttempt => ({
  ...attempt,
  error: attempt.error && clipError(attempt.error, ERROR_BYTES),
  output: null,
  input: undefined,
  logs: undefined,
  routing: undefined,
});

export const leastBytes = (attempt: ShownAttempt | undefined) => (attempt ? bytesOf(bare(attempt)) + 1 : 0);

function allFit(attempts: ShownAttempt[], bytes: number, attemptBytes: number) {
  let room = bytes;
  return attempts.every((attempt) => {
    if (isPast(attempt.output, attemptBytes) || isPast(attempt.input, attemptBytes)) return false;
    const size = bytesOf(attempt);
    return size <= attemptBytes && (room -= size + 1) >= 0;
  });
}

const FIELD_NAME_BYTES = 12;

/** Keeps attempts in order while they fit. Where room is short, later outputs go before earlier ones do. */
export function fitAttempts(attempts: ShownAttempt[], bytes: number, attemptBytes: number) {
  if (attemptBytes === Infinity || allFit(attempts, bytes, attemptBytes)) return attempts;
  let room = bytes;
  const kept = [];
  for (const attempt of attempts) {
    const least = leastBytes(attempt);
    if (least > room && kept.length > 0) break;
    room -= least;
    kept.push({ attempt, least });
  }
  return kept.map(({ attempt, least }) => {
    const shown = bare(attempt);
    let own = Math.min(room, attemptBytes - least);
    function restore<Part extends "error" | "routing" | "output" | "input" | "logs">(part: Part) {
      if (shown[part] === attempt[part]) return true;
      if ((part === "output" || part === "input") && isPast(attempt[part] as Json, own)) return false;
      const size = bytesOf(attempt[part]) + FIELD_NAME_BYTES;
      if (size > own) return false;
      [own, room, shown[part]] = [own - size, room - size, attempt[part]];
      return true;
    }
    const [error, routing, output, input, logs] = (["error", "routing", "output", "input", "logs"] as const).map(
      restore,
    );
    return { ...shown, outputOmitted: !output, truncated: !(error && routing && output && input && logs) };
  });
}
