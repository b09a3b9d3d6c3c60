import type { Caller } from "@/lib/access/seat";
import { StepFailure } from "@/lib/engine/failure";
import type { Start, WriteMode } from "@/lib/engine/host";
import type { Plan } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import type { JsonObject } from "@/lib/json";
import { fetchEvents, requirePolling } from "./fetch-events";
import { findStep, seedFrom } from "./inputs";
import type { Prepared } from "./launch";
import { errorEventOf, eventOf, findSourceRun, startsOnErrors, unfitSource } from "./source-runs";

export interface TestRequest {
  mockTriggerData?: JsonObject;
  pollNow?: boolean;
  replayFromExecutionId?: string;
  startFromStep?: number;
  sourceExecutionId?: string;
}

async function newestEvent(caller: Caller, plan: Plan) {
  requirePolling(plan, "pollNow");
  const instead = "Call again with the same idempotencyKey, or pass mockTriggerData in place of pollNow.";
  const { events } = await fetchEvents(caller, plan, 1).catch((error: unknown) => {
    if (!(error instanceof StepFailure)) throw error;
    const message = `Nothing ran, because the trigger failed with ${error.code}: ${error.message.slice(0, 1000)}`;
    throw new Refusal("TEST_INPUTS_MISSING", message, error.details.hint ?? instead);
  });
  const [data] = events;
  if (data === undefined)
    throw new Refusal("TEST_INPUTS_MISSING", "Nothing ran, because the trigger found no event.", instead);
  return { data };
}

/** Where a test of a whole workflow starts, and on what. Whatever can be refused is refused before a trigger is polled. */
export async function prepareTest(
  caller: Caller,
  workflowId: string,
  mode: WriteMode,
  plan: Plan,
  { mockTriggerData, pollNow, replayFromExecutionId, startFromStep, sourceExecutionId }: TestRequest,
): Promise<Prepared> {
  const first = startFromStep === undefined ? undefined : findStep(plan, startFromStep);
  if (first && first === plan.trigger) {
    const message = `startFromStep: Step ${startFromStep} is the trigger, and a partial run starts at a later step.`;
    throw new Refusal("INVALID_INPUT", message, "Leave startFromStep out to run the whole workflow.");
  }
  const source = sourceExecutionId ? await findSourceRun(caller, sourceExecutionId) : undefined;
  const seeding = first && source?.workflowId === workflowId ? source : undefined;
  const failed = seeding ? undefined : source;
  if (failed && !startsOnErrors(plan)) {
    const why = first
      ? "That run is of another workflow."
      : "It needs startFromStep, or a workflow with an Error trigger.";
    throw unfitSource("sourceExecutionId", why, "this workflow's runs; replayFromExecutionId runs one again");
  }
  const events = Object.entries({ mockTriggerData, pollNow, replayFromExecutionId, sourceExecutionId: failed })
    .filter(([, given]) => given)
    .map(([argument]) => argument);
  if (events.length > 1)
    throw new Refusal(
      "INVALID_INPUT",
      `${events.join(" and ")} each supply the trigger's event.`,
      "Pass only one of them.",
    );

  const replayed = replayFromExecutionId ? await findSourceRun(caller, replayFromExecutionId) : undefined;
  const seeded = first && (await seedFrom({ seat: caller, workflowId, mode }, plan, first, events.length > 0, seeding));
  let trigger: Start["trigger"] = mockTriggerData && { data: mockTriggerData };
  if (replayed) trigger = await eventOf(replayed, workflowId, plan);
  if (failed) trigger = { data: errorEventOf(failed, workflowId) };
  if (pollNow) trigger = await newestEvent(caller, plan);
  return { trigger, partial: seeded?.partial, readStore: [seeded, source, replayed].some((from) => from?.readStore) };
}
