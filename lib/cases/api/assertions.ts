import type { Json } from "@/lib/json";
import { compared, mismatchAt, rulesOf } from "../assertions";
import type { Expected } from "./spec";

export type Answer = { status: number; headers: Record<string, string>; body: Json; durationMs: number };

/** Every way in which an answer departs from what its request expects. */
export function* answerMismatches(expected: Expected, { status, headers, body, durationMs }: Answer) {
  if (expected.status === undefined ? status >= 400 : ![expected.status].flat().includes(status))
    yield mismatchAt("response", ["status"], expected.status ?? "below 400", status);
  for (const [given, wanted] of Object.entries(expected.headers ?? {})) {
    const name = given.toLowerCase();
    const found = Object.hasOwn(headers, name) ? headers[name] : undefined;
    if (wanted === null ? found !== undefined : !found?.includes(wanted))
      yield mismatchAt("response", ["headers", name], wanted ?? undefined, found);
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
    yield mismatchAt("response", ["body"], `… ${bodyIncludes} …`, body);
  if (durationMs > maxMs) yield mismatchAt("response", ["durationMs"], `at most ${maxMs}`, durationMs);
}
