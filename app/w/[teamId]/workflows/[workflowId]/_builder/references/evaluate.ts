import { Budget } from "@/lib/engine/compile/budget";
import { type Problem, reportTo } from "@/lib/engine/problem";
import { secretMarker } from "@/lib/engine/run/scope";
import type { Evaluate, Scope } from "@/lib/engine/templates/scope";
import { compileValue, compileWhen, type Site } from "@/lib/engine/templates/template";
import { messageOf } from "@/lib/errors";
import type { Json } from "@/lib/json";
import { formatBytes, LIMITS } from "@/lib/limits";
import type { Readable, Source } from "./scope";

export interface Evaluated {
  value?: Json;
  /** Why it has no value, or the value may not be the one meant. */
  fault?: string;
  /** It reads something that has no known output. */
  unknown?: string;
}

/** By the engine's own templates. Secrets show as their markers. */
export const evaluate = (source: Json, readable: Readable, isUrl = false) =>
  run((site) => compileValue(source, { ...site, isUrl }), readable);

/** Whether a condition holds. Undefined where the known outputs do not say. */
export function outcomeOf(condition: Json, readable: Readable) {
  const { value, fault } = run((site) => compileWhen(condition, site), readable);
  return fault ? undefined : value;
}

function run(compile: (site: Site) => Evaluate<Json>, { sources, trigger, item }: Readable): Evaluated {
  const found: Evaluated = {};
  const read = (from: Source | undefined) => {
    if (from && from.output === undefined)
      found.unknown = `Test step ${from.step.step_number}, or give it a sample output, to see the value.`;
    return from?.output;
  };
  let size = 0;
  const began = Date.now();
  const scope: Scope = {
    now: began,
    unverified: false,
    placeholdersRead: 0,
    revealsSecrets: false,
    output(stepNumber) {
      const from = sources.find(({ step }) => step.step_number === stepNumber);
      if (!from) found.fault ??= `Step ${stepNumber} does not come before this one.`;
      return read(from);
    },
    trigger: () => read(trigger),
    global: (name) => read(sources.find(({ step }) => step.saveAs === name)),
    item() {
      if (item && item.value === undefined) found.unknown = "The value shows once its list has a known item.";
      return item?.value;
    },
    index: () => item && 0,
    secret: secretMarker,
    missing: (_, explain) => void (found.fault ??= explain()),
    notePlaceholder() {},
    checkWork() {
      if (Date.now() - began > LIMITS.templateMs) throw new Error("It takes too long to show.");
    },
    built(more) {
      if ((size += more) > LIMITS.runDataBytes)
        throw new Error(`It builds more than ${formatBytes(LIMITS.runDataBytes)}.`);
    },
  };
  try {
    const problems: Problem[] = [];
    const compiled = compile({ report: reportTo(problems, null), budget: new Budget(), references: [] });
    if (problems[0]) return { fault: problems[0].message };
    found.value = compiled(scope);
  } catch (error) {
    found.fault ??= messageOf(error);
  }
  return found.unknown ? { unknown: found.unknown } : found;
}
