import { z } from "zod";
import type { Transaction } from "@/db/client";
import type { Seat } from "@/lib/access/seat";
import { stepNumberSchema } from "@/lib/engine/definition";
import type { Plan, PlannedStep } from "@/lib/engine/plan";
import { shorten } from "@/lib/engine/values";
import * as fields from "@/lib/fields";
import { findStep } from "@/lib/runs/inputs";
import { postgresQuery } from "@/lib/steps/integration/postgres";
import { findWorkflow } from "@/lib/workflows/find";
import { stepsFrom } from "@/lib/workflows/graph";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { loadCalled } from "@/lib/workflows/subflows";
import { defineQuery } from "../define";
import { findIntegration, integrationName } from "../integrations/integrations";

/** The params that say where a write goes. */
const DESTINATION = ["method", "url", "integration", "channel", "to", "store", "tool", "sql", "assignee"];

const write = z.object({
  workflowName: z.string().nullable().describe("Set for a step of a called workflow."),
  stepNumber: z.number(),
  name: z.string(),
  kind: z.string(),
  destination: z.string().describe("As the step has it, with its templates."),
  repeats: z
    .boolean()
    .describe("It can run more than once: for each item, as an agent's tool, or in a workflow that is called again."),
});

function describe({ step, kind }: PlannedStep) {
  const parts = DESTINATION.flatMap((name) => step.params?.[name] ?? []).filter((part) => typeof part === "string");
  const destination = shorten(parts.join(" "), 200);
  return { stepNumber: step.step_number, name: step.name, kind: kind.title, destination };
}

function stepsOfTest(plan: Plan, stepNumber: number | undefined, alone: boolean) {
  if (stepNumber === undefined) return [...plan.steps.values()];
  if (!alone) return [...stepsFrom(plan, stepNumber)].map((number) => findStep(plan, number));
  // Tested alone, an agent runs none of its tools.
  return [findStep(plan, stepNumber)].filter(({ kind }) => !kind.tools);
}

/** The steps that can run, each once: these, and those of every workflow that they call. */
function withCalled(own: PlannedStep[], called: ReadonlyMap<string, { plan: Plan }>) {
  const found = new Map<PlannedStep, { planned: PlannedStep; workflowName: string | null; repeats: boolean }>();
  const pending = own.map((planned) => ({ planned, workflowName: null as string | null, repeats: false }));
  for (const { planned, workflowName, repeats: calledOften } of pending) {
    const { kind, step, owner } = planned;
    const known = found.get(planned);
    if (step.outputPinned || known?.repeats) continue;
    // A step that is met a second time repeats, and so does all that it calls.
    const repeats = calledOften || Boolean(known ?? owner ?? step.forEach ?? kind.tools);
    found.set(planned, { planned, workflowName, ...known, repeats });
    for (const id of kind.calledWorkflows?.(step.params ?? {}) ?? []) {
      const plan = called.get(id.toLowerCase())?.plan;
      if (!plan) continue;
      for (const inner of plan.steps.values())
        pending.push({ planned: inner, workflowName: plan.definition.name, repeats });
    }
  }
  return found.values();
}

/** A query can call a function that acts, unless an admin has marked its login read-only. */
async function mayWrite(tx: Transaction, seat: Seat, { kind, step }: PlannedStep) {
  if (kind.key !== postgresQuery.key) return kind.effect === "write" || kind.effect === "parks";
  const name = integrationName.safeParse(step.params?.integration).data;
  return !name || (await findIntegration(tx, seat, name))?.settings.readOnly !== true;
}

export const listTestWrites = defineQuery({
  name: "list_test_writes",
  toolset: "admin",
  title: "List what a test can write",
  description:
    "Lists the steps that can write or ask a person if a workflow (workflowId from list_workflows) is tested in execute mode, " +
    "on any branch and in the workflows that it calls. Pinned steps are left out, because they do not run.",
  permission: "read",
  input: {
    workflowId: fields.workflowId,
    step: stepNumberSchema.optional().describe("Where the test starts. Default: the trigger."),
    alone: z.boolean().default(false).describe("The test is of that step only."),
  },
  output: z.object({
    revision: z.number(),
    calledRevisions: z.record(z.string(), z.number()).describe("By workflowId. Pass it as expectedCalledRevisions."),
    writes: z.array(write),
  }),
  async handle({ tx, caller }, { workflowId, step, alone }) {
    const workflow = await findWorkflow(tx, caller, workflowId);
    const root = await planOf(newestOf(workflow), tx);
    const called = await loadCalled(tx, caller, workflow.id, root);
    const writes = [];
    for (const { planned, ...how } of withCalled(stepsOfTest(root, step, alone), called))
      if (await mayWrite(tx, caller, planned)) writes.push({ ...describe(planned), ...how });
    const revisions = [...called].flatMap(([id, { revision }]) => (revision ? [[id, revision] as const] : []));
    return { revision: workflow.revision, calledRevisions: Object.fromEntries(revisions), writes };
  },
});
