// An API case is a small workflow: request N is step N, and the trigger holds the plan's variables.
import { z } from "zod";
import { compile } from "@/lib/engine/compile/workflow";
import type { Step } from "@/lib/engine/definition";
import { defineStep, type StepContext } from "@/lib/engine/kind";
import type { JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { httpRequest, requestOf, requestParams } from "@/lib/steps/http/request";
import { manualTrigger } from "@/lib/steps/trigger/manual";
import type { Answer } from "./assertions";
import { type ApiRequest, type Expected, expectSchema } from "./spec";

const TRIGGER = LIMITS.requestsPerCase + 1;

export const isPath = (url: string) => url.startsWith("/");

export const titleOf = ({ name, method = "GET", url }: ApiRequest) => name ?? `${method} ${url}`.slice(0, 120);

interface Options {
  baseUrl: string;
  timeoutSeconds: number;
  /** Throws a StepFailure to send no further request. */
  judge(stepNumber: number, expected: Expected, answer: Answer): void;
}

export function compileRequests(requests: ApiRequest[], { baseUrl, timeoutSeconds, judge }: Options) {
  const request = defineStep({
    ...httpRequest,
    params: requestParams.extend({ followRedirects: z.boolean(), expect: expectSchema }),
    async run({ followRedirects, expect }: JsonObject, context: StepContext) {
      const inspect = { followRedirects: followRedirects === true };
      const answer = await context.perform("http", (params) => ({ ...requestOf(params), inspect }));
      judge(context.step.step_number, expect as Expected, answer as Answer);
      return answer;
    },
  });
  const steps = requests.map((given, index): Step => {
    const { name: _name, url, followRedirects = true, expect = {}, ...rest } = given;
    const params = { ...rest, url: isPath(url) ? baseUrl.replace(/\/$/, "") + url : url, followRedirects, expect };
    const next = index + 1 < requests.length ? [index + 2] : [];
    return {
      step_number: index + 1,
      name: titleOf(given),
      key: request.key,
      params: params as JsonObject,
      next,
      timeoutSeconds,
    };
  });
  steps.push({ step_number: TRIGGER, name: "Variables", key: manualTrigger.key, saveAs: "variables", next: [1] });
  return compile({ name: "API test case", steps }, new Map([request, manualTrigger].map((kind) => [kind.key, kind])));
}
