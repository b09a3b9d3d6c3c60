import stringify from "safe-stable-stringify";
import { z } from "zod";
import { messageOf } from "@/lib/errors";
import { explainIssues, parsePlainly } from "@/lib/explain-issues";
import { isJsonObject, parseKeepingIds } from "@/lib/json";
import { requireShallow } from "@/lib/parse-input";
import { nextTurn } from "@/lib/turns";
import {
  asDuration,
  asMessage,
  asName,
  asTime,
  type Report,
  type ReportedTest,
  requireRoomFor,
  SUITE_SEPARATOR,
  unreadable,
} from "./report";

const OUTCOMES = {
  passed: "passed",
  failed: "failed",
  skipped: "skipped",
  pending: "skipped",
  other: "errored",
} as const;

/** Reporters differ in what they put in the optional fields, and none of those decides an outcome. */
const optional = <Type extends z.ZodType>(type: Type) => type.optional().catch(undefined);
const text = optional(z.string());
const number = optional(z.union([z.number(), z.string().min(1).pipe(z.coerce.number())]));
const texts = optional(z.union([z.string().transform((one) => [one]), z.array(z.string())]));

const testSchema = z.object({
  name: z.string().regex(/\S/, "Must not be empty"),
  status: z.enum(Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[]),
  duration: number,
  start: number,
  suite: texts,
  filePath: text,
  parameters: optional(z.record(z.string(), z.unknown())),
  browser: text,
  device: text,
  flaky: optional(z.boolean()),
  retries: number,
  retryAttempts: optional(z.array(z.object({ status: text, message: text }))),
  message: text,
  trace: text,
  labels: optional(z.object({ owner: texts, owners: texts })),
});

const reportSchema = z.object({
  results: z.object({
    summary: optional(z.object({ tests: number, start: number })),
    environment: optional(z.object({ commit: text, branchName: text })),
    tests: z.array(z.unknown()),
  }),
});

function parse<Type extends z.ZodType>(type: Type, value: unknown, where: string) {
  const parsed = parsePlainly(type, value);
  if (!parsed.success) throw unreadable(`${where}: ${explainIssues(parsed.error).replace(/\.?$/, ".")}`);
  return parsed.data;
}

function readTest(test: z.output<typeof testSchema>, runStart?: number): ReportedTest {
  const failedTry = test.retryAttempts?.find(({ status }) => status === "failed");
  const flaky = test.status === "passed" && Boolean(test.flaky || test.retries || failedTry);
  return {
    // A file's path often holds the checkout's folder, which differs between runs, so only its name is used.
    suite: asName(test.suite?.join(SUITE_SEPARATOR) || test.filePath?.split(/[/\\]/).at(-1)),
    className: "",
    name: asName(test.name),
    parameters: Object.keys(test.parameters ?? {}).length > 0 ? asName(stringify(test.parameters)) : "",
    browser: asName(test.browser || test.device),
    outcome: OUTCOMES[test.status],
    flaky,
    ranAt: asTime(test.start) ?? asTime(runStart),
    durationMs: asDuration(test.duration),
    message: test.status === "passed" ? asMessage(failedTry?.message) : asMessage(test.message, test.trace),
    owner: asName((test.labels?.owner ?? test.labels?.owners)?.[0]),
  };
}

/** About one slice of work. */
const TESTS_A_TURN = 200;

export async function readCtrf(text: string, workspaceId: string): Promise<Report> {
  let json: unknown;
  try {
    json = parseKeepingIds(text);
  } catch (error) {
    const what = /[}\]]\s*$/.test(text.slice(-1000)) ? "malformed or cut off" : "cut off";
    throw unreadable(`The JSON is ${what}: ${messageOf(error)}.`);
  }
  requireShallow(json, "The report");
  if (!isJsonObject(json) || !isJsonObject(json.results))
    throw unreadable('This is JSON but not CTRF: it has no "results" object.');
  const { summary, environment, tests } = parse(reportSchema, json, "This is not a whole CTRF report").results;
  requireRoomFor(tests.length);
  const read: ReportedTest[] = [];
  for (const [index, test] of tests.entries()) {
    if (index % TESTS_A_TURN === 0) await nextTurn(workspaceId);
    read.push(readTest(parse(testSchema, test, `results.tests[${index}]`), summary?.start));
  }
  return {
    format: "ctrf",
    tests: read,
    claimed: summary?.tests ?? 0,
    commit: asName(environment?.commit) || undefined,
    branch: asName(environment?.branchName) || undefined,
  };
}
