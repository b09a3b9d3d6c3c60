import { passGate } from "@/lib/effects/gate";
import { execute } from "@/lib/engine/execute";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectRequest } from "@/lib/engine/host";
import type { Attempt } from "@/lib/engine/trace";
import { shorten } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";
import type { Json, JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { refuseProblems } from "@/lib/workflows/save";
import { type Answer, answerMismatches } from "../api/assertions";
import { compileRequests, isPath, titleOf } from "../api/compile";
import { apiSpecSchema } from "../api/spec";
import { erroredBy, type Verdict, verdictOn } from "../judge";
import { defineCaseKind, type StepResult } from "./kind";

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
  async run({ requests }, { baseUrl, variables, pageTimeout, ledger, signal }) {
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
    const start = { mode: ledger.mode, startedAt: Date.now(), usePins: false, trigger: { recorded: variables } };
    const loadWorkflow = () => Promise.reject(new Error("An API case calls no workflow."));
    const { status, trace } = await execute(plan, start, { signal, perform, loadWorkflow });

    if (status === "cancelled") verdict = { outcome: "incomplete", cause: "CANCELLED" };
    else if (trace.failure && !verdict.mismatches) {
      verdict = erroredBy(trace.failure);
      if (FAULTS_OF_THE_SERVICE.has(trace.failure.code)) verdict.outcome = "failed";
    }
    const attempts = new Map<number, Attempt>(trace.steps.map((attempt) => [attempt.stepNumber, attempt]));
    const steps = requests.map((request, index): StepResult => {
      const stepNumber = index + 1;
      const { status, durationMs = 0, error } = attempts.get(stepNumber) ?? {};
      return {
        ...{
          stepNumber,
          name: titleOf(request),
          durationMs,
          message: error?.message,
          details: exchanges.get(stepNumber),
        },
        status: status === "succeeded" ? "passed" : status === "failed" ? "failed" : "skipped",
      };
    });
    return { ...verdict, steps };
  },
});
