import { nestsDeeperThan } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { Definition } from "../definition";
import { compileJsonSchema } from "../json-schema";
import type { StepKind } from "../kind";
import type { Plan, PlannedStep, Read } from "../plan";
import { didYouMean, isStructural, reportMistake, reportTo, type Problem } from "../problem";
import { Budget, OverBudget } from "./budget";
import { orderGraph } from "./graph";
import { References } from "./references";
import { compileStep, distinctSecrets, Templates } from "./step";

type Kinds = ReadonlyMap<string, StepKind>;

const MOST_PROBLEMS = 200;
const SPLIT_IT = "Move some steps into a workflow of their own, and call it with flow/subflow.";

function compileSteps(definition: Definition, kinds: Kinds, problems: Problem[], budget: Budget) {
  const steps = new Map<number, PlannedStep>();
  const declared = new Set<number>();
  for (const step of definition.steps) {
    const number = step.step_number;
    const report = reportTo(problems, number);
    const kind = kinds.get(step.key);
    if (declared.has(number)) {
      report.error(
        "DUPLICATE_STEP_NUMBER",
        `Two steps have the number ${number}.`,
        "Give one of them an unused number.",
      );
    } else if (!kind) {
      const fix = `${didYouMean(step.key, [...kinds.keys()])}list_step_types lists every key.`;
      report.error("UNKNOWN_STEP_KEY", `Step ${number} has the unknown key "${step.key}".`, fix);
    } else {
      steps.set(number, compileStep(step, kind, report, budget));
      kind.check?.(step, report, definition);
    }
    declared.add(number);
  }
  return { steps, declared };
}

function findTrigger(steps: Plan["steps"], problems: Problem[]): PlannedStep | undefined {
  const [trigger, ...others] = [...steps.values()].filter(({ kind }) => kind.effect === "trigger");
  if (!trigger) {
    const fix = "Add one, such as trigger/manual or http/new-requests, with the first step in its next.";
    reportTo(problems, null).error("NO_TRIGGER", "The workflow has no trigger.", fix);
  }
  for (const { step } of others) {
    const fix = "Keep one. To share steps between triggers, call them with flow/subflow.";
    reportTo(problems, step.step_number).error("SEVERAL_TRIGGERS", "The workflow has more than one trigger.", fix);
  }
  return trigger;
}

function fill(plan: Plan, kinds: Kinds): void {
  const { definition, problems } = plan;
  const report = reportTo(problems, null);
  const budget = new Budget();
  const { steps, declared } = compileSteps(definition, kinds, problems, budget);
  const all = [...steps.values()];
  plan.steps = steps;
  plan.trigger = findTrigger(steps, problems);
  plan.secrets = distinctSecrets(all.flatMap(({ secrets }) => secrets));
  plan.calledWorkflowIds = [
    ...new Set(all.flatMap(({ kind, step }) => kind.calledWorkflows?.(step.params ?? {}) ?? [])),
  ];

  const { output, inputSchema } = definition;
  const outputReads: Read[] = [];
  if (output !== undefined) plan.output = new Templates(report, budget, outputReads).value(output);
  if (inputSchema) plan.checkInput = reportMistake(report, () => compileJsonSchema(inputSchema, "input"));

  const graph = orderGraph(steps, declared, problems);
  // With a step left out, whatever follows it would be blamed too.
  if (!graph || steps.size < definition.steps.length) return;
  const references = new References(graph, plan.trigger);
  for (const [number, vertex] of graph) {
    const { planned } = vertex;
    const stepReport = reportTo(problems, number);
    planned.reads = references.resolve(planned.references, vertex, stepReport);
    if (!planned.owner) plan.order.push(planned);
    if (plan.trigger && !vertex.reachable) {
      const fix = `Add ${number} to the next of a step that runs, or remove the step.`;
      stepReport.warning("UNREACHABLE_STEP", `Nothing leads from the trigger to step ${number}.`, fix);
    }
  }
  references.resolve(outputReads, undefined, report);
}

/** Parses and checks all of a definition. Whatever is wrong with it is in the plan's problems. */
export function compile(definition: Definition, kinds: Kinds): Plan {
  const problems: Problem[] = [];
  const plan: Plan = {
    definition,
    problems,
    steps: new Map(),
    trigger: undefined,
    secrets: [],
    calledWorkflowIds: [],
    order: [],
  };
  const report = reportTo(problems, null);
  if (definition.steps.length > LIMITS.stepsPerWorkflow) {
    const message = `The workflow has ${definition.steps.length} steps, and the limit is ${LIMITS.stepsPerWorkflow}.`;
    report.error("LIMIT_EXCEEDED", message, SPLIT_IT);
  } else if (nestsDeeperThan(definition, LIMITS.jsonDepth)) {
    report.error(
      "LIMIT_EXCEEDED",
      `The definition nests deeper than ${LIMITS.jsonDepth} levels.`,
      "Flatten its values.",
    );
  } else {
    try {
      fill(plan, kinds);
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
      report.error("LIMIT_EXCEEDED", error.message, SPLIT_IT);
    }
  }

  plan.problems = problems.sort((a, b) => gravity(b) - gravity(a)).slice(0, MOST_PROBLEMS);
  return plan;
}

const gravity = (problem: Problem) => Number(isStructural(problem)) + Number(problem.severity === "error");
