import { z } from "zod";
import type { Json } from "@/lib/json";
import type { Observed } from "./script";

const json = z.custom<Json>();

export const warningSchema = z.object({ stepNumber: z.number().nullable(), code: z.string(), message: z.string() });
export type Warning = z.infer<typeof warningSchema>;

export const stepErrorSchema = z.object({ code: z.string(), message: z.string(), hint: z.string().optional() });
export type StepError = z.infer<typeof stepErrorSchema>;

export const failureSchema = z.object({ stepNumber: z.number().nullable(), ...stepErrorSchema.shape });
export type Failure = z.infer<typeof failureSchema>;

export const routingSchema = z.object({
  matchedBranchIds: z.array(z.string()),
  matchedBranchNames: z.array(z.string()),
  nextStepNumbers: z.array(z.number()),
  unverified: z.boolean().optional().describe("The route was decided on a placeholder for a previewed step's output."),
});

export const attemptSchema = z.object({
  stepNumber: z.number(),
  name: z.string(),
  key: z.string(),
  status: z.enum(["succeeded", "failed", "cancelled", "waiting_approval", "queued"]),
  attempt: z.number().describe("1 for the first try."),
  iterPath: z
    .string()
    .describe('Empty at the top level; "3[0]" in the first iteration of step 3; "5>" inside what step 5 called.'),
  workflowId: z.string().optional().describe("Set where the step belongs to a called workflow."),
  startedMs: z.number().describe("Since the run began."),
  durationMs: z.number(),
  input: json.optional().describe("The resolved params, where they say more than the output does."),
  output: json,
  outputBytes: z.number().describe("About the size of the output as JSON."),
  error: stepErrorSchema.optional(),
  routing: routingSchema.optional(),
  logs: z.array(z.string()).optional(),
  pinned: z.boolean().optional().describe("The step did not run: its output was pinned or supplied."),
  mocked: z.boolean().optional().describe("The step did not run: a test case gave its output or its failure."),
  previewed: z.boolean().optional().describe("A write was held back, and the output shows what would be sent."),
  unverified: z.boolean().optional().describe("The output rests on a placeholder for a previewed step's output."),
});
export type Attempt = z.infer<typeof attemptSchema>;

const stepRefSchema = z.object({ stepNumber: z.number(), name: z.string(), key: z.string() });

export const outcomeSchema = z.object({
  startingPoint: stepRefSchema,
  output: json,
  webhookResponse: z.object({ status: z.number(), body: json }).nullable(),
  failure: failureSchema.nullable(),
  warnings: z.array(warningSchema),
  totalStepsExecuted: z.number(),
  simulatedSteps: z.array(z.number()).describe("Steps that were previewed, pinned or mocked, and so prove nothing."),
  unreachedSteps: z.array(z.number()),
  steps: z.array(attemptSchema),
});

/** Everything that a run did, as one value. */
export type Trace = z.infer<typeof outcomeSchema> & {
  /** These two are set where the value rests on a placeholder. */
  outputUnverified?: true;
  responseUnverified?: true;
  observed?: Observed;
};

export interface Outcome {
  status: Attempt["status"];
  /** With the status queued: when the run's wait is over. */
  until?: number;
  trace: Trace;
}
