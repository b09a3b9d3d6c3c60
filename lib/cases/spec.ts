// All that decides the result of a workflow's test case.
import { z } from "zod";
import { anyJson, stepNumberSchema } from "@/lib/engine/definition";
import type { Script } from "@/lib/engine/script";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { parsePath } from "./paths";

/** From the weakest to the strictest. */
export const ASSERTION_MODES = ["none", "contains", "exact"] as const;
export type AssertionMode = (typeof ASSERTION_MODES)[number];

/** A safeguard's refusal is not among them, so that no mock can pass for one. */
export const MOCK_FAILURES = [
  "STEP_FAILED",
  "HTTP_ERROR",
  "SERVICE_ERROR",
  "CONNECTION_FAILED",
  "STEP_TIMEOUT",
  "CODE_ERROR",
  "NOT_FOUND",
] as const;

const stepRef = {
  stepNumber: stepNumberSchema,
  workflowId: fields.id("Only for a step of a workflow that this one calls: that workflow's ID.").optional(),
};

const iterPath = z
  .string()
  .max(500)
  .regex(/^(\d+(\[\d+\])*>?)*$/, 'Expected an iterPath from a trace, such as "3[0]"')
  .optional()
  .describe('Only in this iteration or call, as a trace gives it: "3[0]" is the first iteration of step 3.');

const mockSchema = z
  .strictObject({
    ...stepRef,
    key: z.string().max(100).optional().describe("The step's kind. Filled in for you, to notice a replaced step."),
    iterPath,
    item: z.int().min(0).optional().describe("Only for the item of the step's forEach at this index."),
    attempt: z.int().min(1).max(LIMITS.triesPerStep).optional().describe("Only for this try, from 1."),
    output: anyJson.optional().describe("With forEach, the output for one item."),
    error: z
      .strictObject({ code: z.enum(MOCK_FAILURES).default("STEP_FAILED"), message: z.string().min(1).max(2000) })
      .optional(),
  })
  .refine(({ output, error }) => (output === undefined) !== (error === undefined), 'Give either "output" or "error"');

const reviewSchema = z.strictObject({
  ...stepRef,
  iterPath,
  decision: z.enum(["approved", "rejected"]),
  comment: z.string().max(10_000).optional(),
  values: fields.jsonObject.optional().describe("The answers to the review's fields, by name."),
});

const routeSchema = z.strictObject({
  ...stepRef,
  branchId: z.string().max(100).optional().describe("One of the step's branches. Absent: the step itself."),
  taken: z.boolean().default(true).describe("true: at least once. false: never."),
});

const writesSchema = z.strictObject({
  stepNumber: stepRef.stepNumber.optional(),
  workflowId: stepRef.workflowId,
  key: z.string().max(100).optional().describe("A kind of step, such as integration/email/send."),
  params: fields.jsonObject.optional().describe("Contained in the write's resolvedParameters."),
  count: z.int().min(0).default(1).describe("Exactly this many writes match."),
});

export const pathSchema = z
  .string()
  .max(500)
  .refine((text) => parsePath(text) !== undefined, 'Expected a path such as id, items[*].at or headers["x-id"]');

const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(LIMITS.assertionsPerCase);

export const specSchema = z.object({
  input: fields.jsonObject.describe("The trigger's data, as mockTriggerData. It must fit the workflow's inputSchema."),
  assertionMode: z
    .enum(ASSERTION_MODES)
    .describe(
      "none: the output is not compared. contains: objects may have more keys, at any depth; lists must have the " +
        "same length and order. exact: equal. Default: contains with an expectedOutput, otherwise none.",
    ),
  expectedOutput: anyJson.optional(),
  ignorePaths: list(pathSchema).describe("Parts of the output that vary, such as id or items[*].createdAt."),
  expectedResponse: z
    .strictObject({ status: z.int().optional(), body: anyJson.optional() })
    .nullable()
    .describe("Contained in the run's webhookResponse."),
  expectedFailure: z
    .strictObject({ stepNumber: stepNumberSchema.optional(), code: z.string().max(100).optional() })
    .nullable()
    .describe("The run must fail, at this step and with this code where they are given."),
  expectedRoute: list(routeSchema).describe("Steps and branches that must, or must not, be taken."),
  expectedWrites: list(writesSchema).describe(
    "Each counts the writes that match it, whether sent, previewed or mocked. [{count: 0}] is no write at all.",
  ),
  mocks: z
    .array(mockSchema)
    .max(LIMITS.mocksPerCase)
    .describe("Outputs or failures that stand in for steps. The narrowest that applies wins."),
  reviews: list(reviewSchema).describe("Scripted answers to Human Reviews. In preview only."),
  now: fields.timestamp.nullable().describe("The time that now() gives in templates. Default: the real time."),
  writeMode: z.enum(["preview", "execute"]).describe("Default: preview, which sends no write."),
});
export type CaseSpec = z.infer<typeof specSchema>;
export type WritesAssertion = z.infer<typeof writesSchema>;

/** Null for a case of another type. */
export const workflowSpecIn = ({ type, spec }: { type: string; spec: object | null }) =>
  type === "WORKFLOW" ? (spec as CaseSpec | null) : null;

export const EMPTY_SPEC: CaseSpec = {
  input: {},
  assertionMode: "none",
  ignorePaths: [],
  expectedResponse: null,
  expectedFailure: null,
  expectedRoute: [],
  expectedWrites: [],
  mocks: [],
  reviews: [],
  now: null,
  writeMode: "preview",
};

/** A case as it stood when its run began. The run holds it, so that any server can judge the run. */
export interface CaseUnderTest {
  version: number;
  name: string;
  workflowName: string;
  live: boolean;
  /** Without the input and the mocks' data, which are in the run's start. */
  spec: CaseSpec;
}

export const withoutData = (spec: CaseSpec): CaseSpec => ({
  ...spec,
  input: {},
  mocks: spec.mocks.map(({ output: _output, ...place }) => place),
});

export function scriptOf({ mocks, reviews, now }: CaseSpec, startedAt: number): Script {
  const time = now === null ? undefined : Date.parse(now);
  const answers = reviews.map(({ decision, comment = "", values = {}, ...place }) => ({
    ...place,
    output: { decision, comment, values, answeredBy: "script", answeredAt: new Date(time ?? startedAt).toISOString() },
  }));
  return { mocks: [...mocks, ...answers], now: time };
}
