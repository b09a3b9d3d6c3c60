import type { Json } from "@/lib/json";
import { compared, rulesOf } from "../assertions";
import type { Mismatch } from "../outcomes";
import { formatPath } from "../paths";
import type { Expected } from "./spec";

export type Answer = { status: number; headers: Record<string, string>; body: Json; durationMs: number };

function mismatch(keys: string[], expected: Json | undefined, actual: Json | undefined): Mismatch {
  const problem = actual === undefined ? "missing" : expected === undefined ? "unexpected" : "differs";
  return { subject: "response", path: formatPath(keys), problem, expected: expected ?? null, actual: actual ?? null };
}

/** Every way in which an answer departs from what its request expects. */
export function* answerMismatches(expected: Expected, { status, headers, body, durationMs }: Answer) {
  if (expected.status === undefined ? status >= 400 : ![expected.status].flat().includes(status))
    yield mismatch(["status"], expected.status ?? "below 400", status);
  for (const [given, wanted] of Object.entries(expected.headers ?? {})) {
    const name = given.toLowerCase();
    const found = Object.hasOwn(headers, name) ? headers[name] : undefined;
    if (wanted === null ? found !== undefined : !found?.includes(wanted))
      yield mismatch(["headers", name], wanted ?? undefined, found);
  }
  if (expected.body !== undefined) {
    const rules = rulesOf({
      assertionMode: expected.exact ? "exact" : "contains",
      ignorePaths: expected.ignorePaths ?? [],
    });
    yield* compared("response", expected.body, body, rules, ["body"]);
  }
  const { bodyIncludes, maxMs = Infinity } = expected;
  if (bodyIncludes !== undefined && !(typeof body === "string" ? body : JSON.stringify(body)).includes(bodyIncludes))
    yield mismatch(["body"], `… ${bodyIncludes} …`, body);
  if (durationMs > maxMs) yield mismatch(["durationMs"], `at most ${maxMs}`, durationMs);
}
