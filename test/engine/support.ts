import { expect } from "vitest";
import { compile } from "@/lib/engine/compile/workflow";
import { definitionSchema } from "@/lib/engine/definition";
import { execute } from "@/lib/engine/execute";
import { StepFailure } from "@/lib/engine/failure";
import { STEP_KINDS } from "@/lib/steps/catalogue";

export const step = (number, key, params = {}, more = {}) => ({
  step_number: number,
  name: `Step ${number}`,
  key,
  params,
  ...more,
});
export const start = (...next) => step(1, "trigger/manual", {}, { next });
export const set = (number, fields, more = {}) => step(number, "data/set", { fields }, more);
export const post = (number, body = {}, more = {}) =>
  step(number, "http/request", { method: "POST", url: "https://api.example.com/notes", body }, more);
export const repeater = (number, items, each, more = {}) =>
  step(number, "flow/repeater", { items }, { branches: [{ id: "each", next: each }], ...more });
export const is = (left, op, right = undefined) => (right === undefined ? { left, op } : { left, op, right });

/** A manual trigger and then the steps, one after another. */
export const chain = (...steps) =>
  [start(), ...steps].map((one, index, all) => ({ ...one, next: all[index + 1] ? [all[index + 1].step_number] : [] }));

export function planOf(steps, { kinds = [], ...rest } = {}) {
  const definition = definitionSchema.parse({ name: "Sample", steps, ...rest });
  return compile(definition, new Map([...STEP_KINDS, ...kinds].map((kind) => [kind.key, kind])));
}

export const codesOf = (steps, rest = {}) => planOf(steps, rest).problems.map(({ code }) => code);

/** Never answers, and rejects as a driver does when its signal aborts. */
export const hang = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

export const failWith =
  (code, details = {}) =>
  () => {
    throw new StepFailure(code, "It went wrong.", details);
  };

/** Runs a valid workflow on a host that holds HTTP calls back in a preview, and asks `answer` for all else. */
export async function run(steps, data = {}, options = {}) {
  const { answer = () => ({ status: 200 }), workflows = {}, signal = new AbortController().signal } = options;
  const plan = planOf(steps, options.definition);
  expect(plan.problems.filter(({ severity }) => severity === "error")).toEqual([]);
  const mode = options.mode ?? "execute";
  const requests = [];
  const host = {
    signal,
    onAttempt: options.onAttempt,
    async perform(request) {
      requests.push(request);
      if (mode === "preview" && request.driver === "http") {
        return { previewed: true, output: { preview: true, effect: "write", resolvedParameters: request.params } };
      }
      return { output: await answer(request), ...options.result };
    },
    loadWorkflow: async (id) => planOf(workflows[id], { name: id }),
  };
  const begin = { mode, startedAt: Date.UTC(2030, 0, 31, 9), usePins: true, trigger: { data }, ...options.start };
  const { status, trace } = await execute(plan, begin, host);
  return {
    status,
    ...trace,
    requests,
    order: trace.steps.map(({ iterPath, stepNumber }) => `${iterPath}${stepNumber}`).join(" "),
    warningCodes: trace.warnings.map(({ code }) => code),
    attempt: (number) => trace.steps.findLast(({ stepNumber, workflowId }) => stepNumber === number && !workflowId),
  };
}

export const runStep = (key, params, data = {}, options = {}) => run(chain(step(2, key, params)), data, options);

export const range = (length) => Array.from({ length }, (_, index) => index);
