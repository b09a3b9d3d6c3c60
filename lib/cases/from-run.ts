import type { Transaction } from "@/db/client";
import type { Seat } from "@/lib/access/seat";
import type { Plan } from "@/lib/engine/plan";
import type { Attempt, Trace } from "@/lib/engine/trace";
import { triggerOutput } from "@/lib/engine/trigger";
import { equals, member } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { Run } from "@/lib/runs/run";
import { STEP_KINDS } from "@/lib/steps/catalogue";
import type { Workflow } from "@/lib/workflows/find";
import { planOf } from "@/lib/workflows/revisions";
import { type Replayed, routeOf, writeAssertions, writesOf } from "./behaviour";
import { plansOf } from "./check";
import { maskForCase, maskSpec } from "./mask";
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

/** The attempts that a replay makes again: the steps that a mocked agent called no longer run. */
function replayedOf(trace: Trace, plan: Plan, called: Called) {
  const replayed: Replayed[] = [];
  let inside: string | undefined;
  for (const attempt of trace.steps.slice(1)) {
    const { stepNumber, iterPath, key } = attempt;
    if (inside !== undefined && iterPath.startsWith(`${inside}[`)) continue;
    inside = EFFECTS.get(key) === "ai" ? `${iterPath}${stepNumber}` : undefined;
    const planned = stepAt(placeIn(attempt), plan, called);
    replayed.push({ attempt, planned: planned?.kind.key === key ? planned : undefined });
  }
  return replayed;
}

/** What came from outside the run. A step that the workflow no longer has needs nothing. */
function answersIn(replayed: Replayed[]) {
  const mocks = new Map<string, Mock>();
  const reviews: CaseSpec["reviews"] = [];
  const callOf = (attempt: Attempt) => `${placeOf(attempt)} ${attempt.iterPath}`;
  const retried = new Set(replayed.flatMap(({ attempt }) => (attempt.attempt > 1 ? [callOf(attempt)] : [])));
  for (const { attempt, planned } of replayed) {
    if (!planned) continue;
    const { output, pinned, mocked, error } = attempt;
    const place = placeIn(attempt);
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

/** A preview case that replays a run, with its secrets masked, and what its author should know of it. */
export async function specFromRun(tx: Transaction, seat: Seat, workflow: Workflow, run: Run & { trace: Trace }) {
  const { trace } = run;
  const { failure, output, webhookResponse, steps } = trace;
  const { plan, called } = await plansOf(tx, seat, workflow);
  const replayed = replayedOf(trace, plan, called);
  const changes: Partial<CaseSpec> = {
    input: inputOf(await planOf(run, tx), run, trace),
    now: new Date(run.start.script?.now ?? run.start.startedAt).toISOString(),
    ...answersIn(replayed),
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
  const guessed = steps.some(
    ({ routing, previewed, key }) => routing?.unverified || (previewed && EFFECTS.get(key) === "parks"),
  );
  if (guessed)
    notes.push(
      "The preview guessed its route, or stopped at a review. The case is incomplete until it has a mock or an answer for that.",
    );

  const sent = writesOf(
    replayed.filter(({ attempt }) => EFFECTS.get(attempt.key) === "write"),
    trace.observed?.writes,
  );
  const mask = await maskForCase(tx, seat, [changes, sent] as Json);
  if (!failure && !guessed) {
    const [route, { assertions, whole }] = [routeOf(replayed), writeAssertions(sent, mask)];
    changes.expectedRoute = route.slice(0, LIMITS.assertionsPerCase);
    changes.expectedWrites = assertions;
    if (route.length > LIMITS.assertionsPerCase)
      notes.push(`Only the first ${LIMITS.assertionsPerCase} branches of the route are asserted.`);
    if (!whole)
      notes.push("Not every write's params are asserted: some were pinned, rest on a placeholder or do not fit.");
  }
  return { changes: maskSpec(changes, mask), notes };
}
