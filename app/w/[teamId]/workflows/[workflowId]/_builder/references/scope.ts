// What a step's templates would read, from the outputs that are known, so that the builder can show their values.
import type { Step } from "@/lib/engine/definition";
import type { Value } from "@/lib/engine/values";
import { toolSteps } from "../../../../_graph/steps";
import type { Builder } from "../context";
import { earlierSteps } from "../edits";
import { evaluate } from "./evaluate";

type Known = Pick<Builder, "definition" | "stepTypes" | "stepOutputs">;

export interface Source {
  step: Step;
  output: Value;
  /** Where the output is from, in a word or two. */
  origin: string;
}

export interface Readable {
  /** Nearest first. */
  sources: Source[];
  trigger?: Source;
  /** Where the place has an `$item`: its list's first, if that is known. */
  item?: { value: Value };
}

function sourceOf(step: Step, { stepOutputs }: Known): Source {
  const [sample, last] = [step.testingData, stepOutputs[step.step_number]];
  if (step.outputPinned && sample !== undefined) return { step, output: sample, origin: "pinned" };
  if (last !== undefined) return { step, output: last, origin: "last run" };
  return { step, output: sample, origin: sample === undefined ? "no output yet" : "sample" };
}

/** The same, for a place that goes through this list. */
export function withItemOf(list: Value, readable: Readable): Readable {
  const { value } = evaluate(list ?? null, readable);
  return { ...readable, item: { value: Array.isArray(value) ? value[0] : undefined } };
}

/** Without a step, it is for the workflow's output, which reads them all. */
export function readableAt(known: Known, step?: Step): Readable {
  const { definition, stepTypes } = known;
  const earlier = step ? earlierSteps(definition, step.step_number) : [...definition.steps].reverse();
  const sources = earlier.map((one) => sourceOf(one, known));
  const readable = { sources, trigger: sources.find((one) => stepTypes.get(one.step.key)?.effect === "trigger") };
  const onTheWay = new Set([step, ...earlier].map((one) => one?.step_number));
  const runsIt = (owner: Step) => {
    const body =
      owner.branches?.find(({ id }) => id === stepTypes.get(owner.key)?.loopBranch)?.next ?? toolSteps(owner);
    return body.some((first) => onTheWay.has(first));
  };
  const owner = step && earlier.find(runsIt);
  return owner ? { ...readable, item: withItemOf(owner.params?.items, readableAt(known, owner)).item } : readable;
}
