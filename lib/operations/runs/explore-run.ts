import { z } from "zod";
import { type Attempt, attemptSchema } from "@/lib/engine/trace";
import { member } from "@/lib/engine/values";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { findRun } from "@/lib/runs/run";
import { defineQuery } from "../define";
import { fitAttempts, show, type ShownAttempt, shownAttempt } from "./fit-attempts";
import { partsOf } from "./present";

const WRITES_PER_PAGE = 25;

/** "3[0]", but not "3[0]>", which is inside a call. */
const ITERATION = /^\d+\[\d+\](?![>[])/;

const page = z.object({ total: z.number(), attempts: z.array(shownAttempt), next: z.number().nullable() });

function pageOf(all: ShownAttempt[], from: number, size: number): z.infer<typeof page> {
  const rest = all.filter(({ index }) => index >= from);
  const attempts = fitAttempts(rest.slice(0, size), LIMITS.traceBytes, LIMITS.traceAttemptBytes);
  return { total: all.length, attempts, next: rest[attempts.length]?.index ?? null };
}

/** A step with forEach that failed has held back the writes of the items before. Its retry holds them again. */
function heldBack({ previewed, status, output, attempt }: Attempt, following: Attempt | undefined) {
  if (previewed) return true;
  return status !== "succeeded" && member(member(output, 0), "preview") === true && following?.attempt !== attempt + 1;
}

function iterationsIn(attempts: Attempt[]) {
  const failed = new Map<string, boolean>();
  for (const { iterPath, status } of attempts) {
    const [path] = ITERATION.exec(iterPath) ?? [];
    if (path) failed.set(path, failed.get(path) === true || status === "failed");
  }
  return Array.from(failed, ([path, hasFailure]) => ({ path, hasFailure }));
}

const state = attemptSchema.pick({ stepNumber: true, status: true, previewed: true, pinned: true, mocked: true });

/** A step's last attempt, unless an earlier iteration left it failed. */
function statesOf(attempts: Attempt[]) {
  const states = new Map<number, Attempt>();
  for (const attempt of attempts) {
    const known = states.get(attempt.stepNumber);
    const staysFailed = known?.status === "failed" && known.iterPath !== attempt.iterPath;
    if (!attempt.workflowId && !staysFailed) states.set(attempt.stepNumber, attempt);
  }
  return Array.from(states.values(), (attempt) => state.parse(attempt));
}

export const exploreRun = defineQuery({
  name: "explore_run",
  toolset: "admin",
  title: "Explore a run",
  description:
    "Returns a run (executionId from list_workflow_executions) as its page shows it, however long it is: how each step " +
    "ended, the iterations of its loops, the writes that a preview held back, and the attempts of one step or iteration.",
  permission: "read",
  input: {
    executionId: fields.executionId,
    stepNumber: z.int().min(1).optional().describe("Only this step's attempts, in the timeline."),
    iteration: z
      .string()
      .max(20)
      .optional()
      .describe('Only this iteration, such as "3[0]", in steps and the timeline.'),
    fromAttempt: z.int().min(0).default(0).describe("The timeline's next."),
    fromWrite: z.int().min(0).default(0).describe("The next of writes."),
  },
  output: z.object({
    steps: z.array(state),
    iterations: z.array(z.object({ path: z.string(), hasFailure: z.boolean() })),
    timeline: page,
    writes: page.extend({ total: z.number().describe("Each item of a forEach counts.") }),
  }),
  async handle({ tx, caller }, { executionId, stepNumber, iteration, fromAttempt, fromWrite }) {
    const all = partsOf(caller, await findRun(tx, caller, { executionId })).attempts.map(show);
    const held = all.filter((attempt, index) => heldBack(attempt, all[index + 1]));
    const within = all.filter(({ iterPath }) => !iteration || ITERATION.exec(iterPath)?.[0] === iteration);
    const chosen = within.filter((made) => !stepNumber || (made.stepNumber === stepNumber && !made.workflowId));
    const total = held.reduce((sum, { output }) => sum + (Array.isArray(output) ? output.length : 1), 0);
    return {
      steps: statesOf(within),
      iterations: iterationsIn(all),
      timeline: pageOf(chosen, fromAttempt, LIMITS.traceAttempts),
      writes: { ...pageOf(held, fromWrite, WRITES_PER_PAGE), total },
    };
  },
});
