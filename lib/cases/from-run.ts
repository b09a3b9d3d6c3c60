import type { Transaction } from "@/db/client";
import type { Seat } from "@/lib/access/seat";
import type { Plan } from "@/lib/engine/plan";
import type { Attempt, Trace } from "@/lib/engine/trace";
import { triggerOutput } from "@/lib/engine/trigger";
import { equals, member } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import type { Run } from "@/lib/runs/run";
import { STEP_KINDS } from "@/lib/steps/catalogue";
import type { Workflow } from "@/lib/workflows/find";
import { planOf } from "@/lib/workflows/revisions";
import { plansOf } from "./check";
import { placeOf } from "./reach";
import { type Called, stepAt } from "./references";
import { type CaseSpec, MOCK_FAILURES } from "./spec";

const EFFECTS = new Map(STEP_KINDS.map(({ key, effect }) => [key, effect]));
/** A wait counts, because a preview skips it and says so in its output. */
const callsOut = ({ key }: Attempt) => key === "flow/wait" || ["read", "write", "ai"].includes(EFFECTS.get(key) ?? "");

export const cannotSave = (why: string, hint: string) =>
  new Refusal("INVALID_INPUT", `This run cannot become a test case: ${why}`, hint);

/** The test data that gives the trigger the output that it had. */
function inputOf(plan: Plan, { start }: Run, { steps: [first] }: Trace): JsonObject {
  const given = start.trigger && "data" in start.trigger ? start.trigger.data : undefined;
  const output = first?.status === "succeeded" ? first.output : triggerOutput(plan, start.trigger, start.startedAt);
  const now = start.script?.now ?? start.startedAt;
  const input = [given, output, { body: output }].find(
    (data) => isJsonObject(data) && equals(triggerOutput(plan, { data }, now), output),
  );
  if (isJsonObject(input)) return input;
  throw cannotSave("its trigger's data is not an object.", "Write the case with create_test_case.");
}

type Mock = CaseSpec["mocks"][number];

const placeIn = ({ stepNumber, workflowId, iterPath }: Attempt) => ({
  stepNumber,
  workflowId: workflowId?.toLowerCase(),
  iterPath: iterPath || undefined,
});

/** One for the attempt, or one for each item that it got to. A previewed write gave no answer, so it stays a preview. */
function mocksOf(attempt: Attempt, hasItems: boolean, wasRetried: boolean): Mock[] {
  const { output, error, previewed, unverified } = attempt;
  if (previewed || unverified) return [];
  const place = { ...placeIn(attempt), attempt: wasRetried && error ? attempt.attempt : undefined };
  const failure = error && {
    code: MOCK_FAILURES.find((code) => code === error.code) ?? "STEP_FAILED",
    message: (hasItems ? error.message.replace(/^Item \d+: /, "") : error.message).slice(0, 2000),
  };
  if (!hasItems) return [failure ? { ...place, error: failure } : { ...place, output }];
  const outputs: Json[] = Array.isArray(output) ? output : [];
  const done = outputs.map((value, item) => ({ ...place, attempt: undefined, item, output: value }));
  return failure ? [...done, { ...place, item: outputs.length, error: failure }] : done;
}

/** A failure of the step's own params comes about again by itself, and a mock would hide its repair. */
const ITS_OWN_FAULT = new Set(["TEMPLATE_UNRESOLVED", "TEMPLATE_ERROR", "INVALID_PARAMS"]);

/** What came from outside the run. A step that the workflow no longer has needs nothing. */
function answersIn(trace: Trace, plan: Plan, called: Called) {
  const mocks = new Map<string, Mock>();
  const reviews: CaseSpec["reviews"] = [];
  const callOf = (attempt: Attempt) => `${placeOf(attempt)} ${attempt.iterPath}`;
  const retried = new Set(trace.steps.filter(({ attempt }) => attempt > 1).map(callOf));
  /** The steps that a mocked agent called no longer run. */
  let inside: string | undefined;
  for (const attempt of trace.steps.slice(1)) {
    const { stepNumber, iterPath, output, pinned, mocked, error } = attempt;
    if (inside !== undefined && iterPath.startsWith(`${inside}[`)) continue;
    inside = EFFECTS.get(attempt.key) === "ai" ? `${iterPath}${stepNumber}` : undefined;
    const place = placeIn(attempt);
    const planned = stepAt(place, plan, called);
    if (planned?.kind.key !== attempt.key) continue;
    const decision = member(output, "decision");
    if (EFFECTS.get(attempt.key) === "parks") {
      if (decision !== "approved" && decision !== "rejected") continue;
      const [comment, values] = [member(output, "comment"), member(output, "values")];
      reviews.push({
        ...place,
        decision,
        comment: typeof comment === "string" ? comment : undefined,
        values: isJsonObject(values) ? values : undefined,
      });
    } else if ((callsOut(attempt) || pinned || mocked) && !ITS_OWN_FAULT.has(error?.code ?? "")) {
      for (const mock of mocksOf(attempt, planned.forEach !== undefined, retried.has(callOf(attempt))))
        mocks.set([callOf(attempt), mock.item, mock.attempt].join(), mock);
    }
  }
  return { mocks: [...mocks.values()], reviews };
}

/** A preview case that replays a run, and what its author should know of it. */
export async function specFromRun(tx: Transaction, seat: Seat, workflow: Workflow, run: Run & { trace: Trace }) {
  const { trace } = run;
  const { failure, output, webhookResponse, steps } = trace;
  const { plan, called } = await plansOf(tx, seat, workflow);
  const changes: Partial<CaseSpec> = {
    input: inputOf(await planOf(run, tx), run, trace),
    now: new Date(run.start.script?.now ?? run.start.startedAt).toISOString(),
    ...answersIn(trace, plan, called),
  };
  const notes: string[] = [];
  if (run.revision !== workflow.revision)
    notes.push(`The run tested revision ${run.revision}, and the case will test revision ${workflow.revision}.`);
  if (failure)
    notes.push("The run failed, so the case expects only that the workflow completes. It fails until that is so.");
  else if (trace.outputUnverified)
    notes.push(
      "The output came from a previewed step, so it is not compared. Mock that step, or save a run that executed.",
    );
  else Object.assign(changes, { expectedOutput: output, assertionMode: "exact" });
  if (!failure && !trace.responseUnverified) changes.expectedResponse = webhookResponse;
  if (steps.some(({ routing, previewed, key }) => routing?.unverified || (previewed && EFFECTS.get(key) === "parks")))
    notes.push(
      "The preview guessed its route, or stopped at a review. The case is incomplete until it has a mock or an answer for that.",
    );
  return { changes, notes };
}
