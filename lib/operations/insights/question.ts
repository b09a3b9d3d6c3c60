// What the operations about trends have in common.
import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { USUAL_DAYS } from "@/lib/days";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { RESULT_KINDS } from "@/lib/insights/list-results";
import { INTERVALS } from "@/lib/insights/period";
import type { Ranking, Slice } from "@/lib/insights/rows";
import { LIMITS } from "@/lib/limits";
import { bytesOf, responseBudget } from "../budget";
import { numberPageInput, pageOf, pageOutput } from "../paging";

export const daysInput = {
  from: fields.day.optional().describe(`The first day. Default: so that the period has ${USUAL_DAYS} days.`),
  to: fields.day.optional().describe("The last day, at most 366 days on. Default: today."),
  timeZone: fields.timeZone.optional().describe("Default: the workspace's."),
};

const label = z.string().max(LIMITS.testNameChars).optional();

export const filtersInput = {
  ...daysInput,
  source: label.describe(
    "An upload's source, or greenroom for test cases. get_test_breakdown lists each filter's values.",
  ),
  workflowId: fields.workflowId.optional(),
  suite: label,
  browser: label,
};

export const workInProgress = z
  .boolean()
  .optional()
  .describe("True: drafts and other branches instead of the main line.");

export const questionInput = { ...filtersInput, workInProgress };

export const interval = z.enum(INTERVALS).default("day").describe("Weeks begin on Monday.");

const hashKey = (description: string) =>
  z
    .string()
    .refine(
      (text) => /^\d{1,19}$/.test(text) && BigInt(text) < 2n ** 63n,
      "Expected an ID, which is a string of digits",
    )
    .describe(description);

export const testId = hashKey("From get_test_changes, get_flaky_tests, get_worst_tests or list_test_results.");

export const resultsInput = {
  outcome: z.enum(RESULT_KINDS).optional().describe("failures: failed, errored and incomplete."),
  testId: testId.optional(),
  causeId: hashKey("From get_failure_causes.").optional(),
};

export const owner = label.describe("From get_failures_by_owner. Empty: tests with no owner.");

export const rankingInput = { ...numberPageInput, limit: z.int().min(1).max(200).default(20) };

export const rankingOutput = <Item extends z.ZodType>(item: Item) =>
  pageOutput(item).extend({ count: z.number().describe("Of all pages.") });

type Paging = { cursor?: string; limit: number };

export const sliceOf = ({ cursor, limit }: Paging): Slice => ({ limit, offset: Number(cursor ?? 0) });

export async function rankingPage<Item>(
  caller: Caller,
  paging: Paging,
  read: (slice: Slice) => Promise<Ranking<Item>>,
) {
  const { count, items: all } = await read(sliceOf(paging));
  const { items } = pageOf(caller, all, paging.limit, String);
  const next = Number(paging.cursor ?? 0) + items.length;
  return { count, items, nextCursor: next < count ? String(next) : null };
}

/** A chart with buckets left out would mislead, so one that does not fit is refused. */
export function whole<Chart>(caller: Caller, chart: Chart) {
  const budget = responseBudget(caller);
  if (budget === Infinity || bytesOf(chart) <= budget) return chart;
  throw new Refusal(
    "LIMIT_EXCEEDED",
    `The answer would take more than the ${budget} bytes that this connection accepts.`,
    'Pass interval "week", or ask for fewer days.',
  );
}
