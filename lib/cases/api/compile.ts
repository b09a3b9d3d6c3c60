import { z } from "zod";
import { defineStep, type StepContext } from "@/lib/engine/kind";
import type { JsonObject } from "@/lib/json";
import { httpRequest, requestOf, requestParams } from "@/lib/steps/http/request";
import { compileInOrder } from "../in-order";
import type { Answer } from "./assertions";
import { type ApiRequest, type Expected, expectSchema } from "./spec";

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
  const steps = requests.map((given) => {
    const { name: _name, url, followRedirects = true, expect = {}, ...rest } = given;
    const params = { ...rest, url: isPath(url) ? baseUrl.replace(/\/$/, "") + url : url, followRedirects, expect };
    return { name: titleOf(given), params: params as JsonObject, timeoutSeconds };
  });
  return compileInOrder(request, steps);
}
