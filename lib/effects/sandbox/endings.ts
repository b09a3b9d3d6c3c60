import { formatBytes, LIMITS } from "@/lib/limits";
import type { Ending, Failed } from "./protocol";

export const CODE_FILE = "step.js";
const FRAME = /\bstep\.js:(\d+)/;

export const OUT_OF_MEMORY: Failed = {
  failure: "LIMIT_EXCEEDED",
  message: `The code needed more than ${formatBytes(LIMITS.codeMemoryBytes)} of memory.`,
};

export const NEVER_SETTLES: Failed = {
  failure: "CODE_ERROR",
  message: "The code awaits a promise that nothing will ever settle.",
};

const TOO_DEEP: Failed = {
  failure: "LIMIT_EXCEEDED",
  message: `The code's output nests more than ${LIMITS.jsonDepth} levels deep.`,
};

const TOO_LARGE: Failed = {
  failure: "LIMIT_EXCEEDED",
  message: `The code's output is larger than ${formatBytes(LIMITS.stepOutputBytes)}.`,
};

export const STACK_OVERFLOW = "InternalError: stack overflow";

const HINTS: [RegExp, string][] = [
  [/^\w+: stack overflow$/, "Look for a function that calls itself without end, or use a loop."],
  [
    /^ReferenceError: '?(fetch|require|process|setTimeout|setInterval)'? is not defined/,
    "Code has no network, files, modules or timers. Call out with an HTTP Request step, and pass its output in `inputs`.",
  ],
];

export const returned = (json: string): Ending =>
  Buffer.byteLength(json) > LIMITS.stepOutputBytes ? TOO_LARGE : { json };

export function thrown(message: string, stack: string, code: string): Ending {
  if (message === "InternalError: out of memory") return OUT_OF_MEMORY;
  const frame = FRAME.exec(stack);
  // An unclosed bracket is noticed on the wrapper's last line, one past the code's own.
  const where = frame ? ` (line ${Math.min(Number(frame[1]), code.split("\n").length)})` : "";
  return { failure: "CODE_ERROR", message: message + where, hint: HINTS.find(([sign]) => sign.test(message))?.[1] };
}

export const unwritable = (reason: string): Ending =>
  reason === "too deep"
    ? TOO_DEEP
    : {
        failure: "CODE_ERROR",
        message: `The code's output cannot be JSON: ${reason.replace(/^TypeError: /, "")}.`,
        hint: "Return only objects, lists, text, finite numbers, booleans and null.",
      };
