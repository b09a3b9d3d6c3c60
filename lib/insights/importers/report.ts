// What the two formats of outside results are read into.
import { hash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import type { TestOutcome } from "@/lib/cases/outcomes";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";

export interface ReportedTest {
  suite: string;
  className: string;
  name: string;
  parameters: string;
  browser: string;
  outcome: Extract<TestOutcome, "passed" | "failed" | "errored" | "skipped">;
  flaky: boolean;
  /** In ms since 1970. */
  ranAt?: number;
  durationMs?: number;
  /** The kind of failure, such as an exception's class. */
  cause?: string;
  message?: string;
  owner?: string;
}

export interface Report {
  format: "junit" | "ctrf";
  tests: ReportedTest[];
  /** How many tests its header counts. Only ever used to notice a report that lists none of them. */
  claimed: number;
  commit?: string;
  branch?: string;
}

export const SUITE_SEPARATOR = " › ";

export const unreadable = (message: string, hint = "Upload the JUnit XML or CTRF JSON that your test runner wrote.") =>
  new Refusal("INVALID_INPUT", `${message} Nothing was stored.`, hint);

export function requireRoomFor(tests: number) {
  if (tests <= LIMITS.resultsPerUpload) return;
  throw new Refusal(
    "LIMIT_EXCEEDED",
    `The report lists more than the limit of ${LIMITS.resultsPerUpload.toLocaleString("en")} tests.`,
    "Split it, and upload each part with the same source.",
  );
}

// Writers of XML spell the escape character in these ways, because XML has no place for it.
const SPELLED_ESCAPE = /(?:␛|\ufffd|#x1B|&#27;|&amp#27;|\\u001b)(?=\[[\d;]*[A-Za-z])/gi;

const withoutColours = (text: string) =>
  text.includes("[") ? stripVTControlCharacters(text.replace(SPELLED_ESCAPE, "\x1b")) : text;

/** Part of a test's identity: one line, in one Unicode form, so that the same test matches from any machine. */
export function asName(text = "") {
  const line = withoutColours(text)
    .replace(/[\p{Cc}\p{Cs}\s]+/gu, " ")
    .trim();
  if (line.length <= LIMITS.testNameChars) return line.normalize();
  // Thousands of tests may share a name, so the part that is never shown only tells it from others.
  return line.slice(0, LIMITS.testNameChars).normalize() + hash("sha256", line.slice(LIMITS.testNameChars));
}

export function asMessage(...parts: (string | undefined)[]) {
  const [summary = "", detail = ""] = parts.map((part = "") =>
    withoutColours(part.slice(0, 4 * LIMITS.resultMessageChars))
      .replace(/\r\n?/g, "\n")
      .trim(),
  );
  const whole = detail.startsWith(summary) ? detail : `${summary}\n${detail}`.trim();
  return whole.slice(0, LIMITS.resultMessageChars).replace(/[\0\p{Cs}]/gu, "") || undefined;
}

/** Runners with no clock to read write 0 or 1970. */
export const asTime = (ms: number | null | undefined) => (ms && ms >= Date.UTC(2000, 0) ? ms : undefined);

export const asDuration = (ms: number | null | undefined) =>
  typeof ms === "number" && ms >= 0 && ms < 2 ** 31 ? ms : undefined;
