import { z } from "zod";
import { OPERATORS } from "@/lib/engine/conditions";
import { type Argument, date, unit } from "@/lib/engine/templates/arguments";
import { FUNCTIONS } from "@/lib/engine/templates/functions";
import { formatBytes, LIMITS } from "@/lib/limits";

const nameOf = ({ expected, optional }: Argument<unknown>) =>
  expected.replace(/^an? | \(.*|,.*/g, "") + (optional ? "?" : "");

const signatures = [...FUNCTIONS].map(([name, { takes }]) => `${name}(${takes.map(nameOf).join(", ")})`);

/** What a client must know to write a workflow, besides each kind's own entry. */
export const GUIDE = {
  definition:
    "{name, steps, output?, inputSchema?}. A step is {step_number, name, key, params, next}; next lists step numbers. " +
    "Exactly one step is a trigger. There are no cycles: loop with flow/repeater or forEach. A step runs once, after every " +
    "predecessor has run or been ruled out, if one of them led to it. output is a template (default: the last step's output). " +
    "inputSchema is JSON Schema for the trigger's input.",
  stepFields:
    "branches: [{id, name, when, next}] on routing steps; a branch with no when is the fallback. " +
    "forEach: a template that gives a list; the step runs for each $item and outputs the list of outputs. " +
    "saveAs: also stores the output as @.NAME. retry: {attempts, backoffMs}; a loop or subflow goes on from what failed. " +
    'onError: "fail" (default) or "continue", which outputs {error: {code, message}} and warns. timeoutSeconds. ' +
    "testingData: sample output, which later steps read where this one is previewed. outputPinned: tests use testingData in place of running the step.",
  templates:
    "Any string in params may hold {{ … }}. Roots: an earlier step's number, as in {{ 2.body.items[0].id }} or " +
    '{{ 1.headers["x-id"] }} (inside a computation its whole output is step(2)); $item and $index in a loop; $.trigger; @.NAME; ' +
    "$secret.NAME and $key.NAME, only in a step that calls out and never in a computation. " +
    "A string that is exactly one template keeps the value's type. Operators: + - * / % ** == != < <= > >= && || ! ?: and ?? for a " +
    'fallback, as in {{ 1.note ?? "none" }}. A reference that finds nothing is empty and warns; in a write it fails with TEMPLATE_UNRESOLVED.',
  functions:
    `${signatures.join(" ")}. Example: {{ round(2.subtotal / 5, 2) }}. ` +
    `Dates take ${date.expected} and ${unit.expected}; formatDate takes YYYY MM DD HH mm ss and a time zone.`,
  conditions:
    '{left, op, right}, {all: […]}, {any: […]} or {not: …}, as in {"left": "{{ 1.total }}", "op": "gt", "right": 100}. ' +
    `op: ${Object.keys(OPERATORS).join(" ")}. exists and isEmpty take no right.`,
  testing:
    'create_workflow, then validate_workflow, then run_workflow_test or test_step with writeMode "preview", which holds back every ' +
    "write and shows what it would send. Fix a mistake with update_workflow's mutations.",
  limits:
    `${LIMITS.stepsPerWorkflow} steps and ${formatBytes(LIMITS.definitionBytes)} a workflow; subflows ${LIMITS.subflowDepth} deep; ` +
    `${LIMITS.itemsPerLoop} items a loop; ${LIMITS.attemptsPerRun} attempts and ${LIMITS.runSeconds} s a test run; ` +
    `${LIMITS.triesPerStep} tries, ${LIMITS.stepSeconds} s (up to ${LIMITS.maxStepSeconds}) and ${formatBytes(LIMITS.stepOutputBytes)} of output a step; ` +
    `${formatBytes(LIMITS.globalsBytes)} of globals; ${formatBytes(LIMITS.responseBodyBytes)} an HTTP response.`,
};

export const guideSchema = z
  .record(z.string(), z.string())
  .describe("How to write a workflow. On the first page only.");
