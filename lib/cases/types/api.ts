import { passGate } from "@/lib/effects/gate";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectRequest } from "@/lib/engine/host";
import { shorten } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";
import type { Json, JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { refuseProblems } from "@/lib/workflows/refuse-problems";
import { type Answer, answerMismatches } from "../api/assertions";
import { compileRequests, isPath, titleOf } from "../api/compile";
import { apiSpecSchema } from "../api/spec";
import { executeInOrder, stepResultsOf } from "../in-order";
import { erroredBy, type Verdict, verdictOn } from "../judge";
import { defineCaseKind } from "./kind";

/** The service under test is down, slow or answers nonsense. Any other failure is the case's own. */
const FAULTS_OF_THE_SERVICE = new Set(["CONNECTION_FAILED", "HTTP_ERROR", "STEP_TIMEOUT"]);

function excerpt(value: Json): Json {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length > LIMITS.apiExcerptChars ? shorten(text, LIMITS.apiExcerptChars) : value;
}

const excerpts = (parts: JsonObject) =>
  Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, excerpt(part)]));

export const apiCase = defineCaseKind({
  spec: apiSpecSchema,
  check({ requests }) {
    const { problems } = compileRequests(requests, { baseUrl: "https://base.invalid", timeoutSeconds: 1, judge() {} });
    refuseProblems(
      "The requests cannot run. Each is the step of its number, from 1.",
      problems.filter(({ severity }) => severity === "error"),
    );
  },
  async run({ requests }, context) {
    const { baseUrl, pageTimeout, ledger } = context;
    if (baseUrl === null && requests.some(({ url }) => isPath(url)))
      throw new Refusal("INVALID_INPUT", "A request's url is a path, and there is no baseUrl.", "Give the plan one.");
    const exchanges = new Map<number, JsonObject>();
    let verdict: Verdict = { outcome: "passed" };
    const plan = compileRequests(requests, {
      baseUrl: baseUrl ?? "",
      timeoutSeconds: Math.min(pageTimeout, LIMITS.maxStepSeconds),
      judge(stepNumber, expected, answer) {
        const judged = verdictOn(answerMismatches(expected, answer));
        if (judged.message === undefined) return;
        verdict = { ...judged, message: `Step ${stepNumber}: ${judged.message}` };
        throw new StepFailure("STEP_FAILED", judged.message);
      },
    });

    async function perform(effect: EffectRequest) {
      const { inspect: _inspect, ...sent } = effect.params;
      const exchange: JsonObject = { request: excerpts(sent) };
      exchanges.set(effect.stepNumber, exchange);
      const result = await passGate(ledger, effect);
      exchange.response = excerpts(result.output as Answer);
      return result;
    }
    const { status, trace } = await executeInOrder(plan, context, perform);

    if (status === "cancelled") verdict = { outcome: "incomplete", cause: "CANCELLED" };
    else if (trace.failure && !verdict.mismatches) {
      verdict = erroredBy(trace.failure);
      if (FAULTS_OF_THE_SERVICE.has(trace.failure.code)) verdict.outcome = "failed";
    }
    return { ...verdict, steps: stepResultsOf(trace, requests.map(titleOf), exchanges) };
  },
});
