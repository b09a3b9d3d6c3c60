// What a model is shown of a workflow and its cases.
import { hash } from "node:crypto";
import { and, gt } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testCases } from "@/db/schema/cases";
import type { Seat } from "@/lib/access/seat";
import type { Plan } from "@/lib/engine/plan";
import { identityOf, shorten } from "@/lib/engine/values";
import type { Json, JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { bytesOf, leading } from "../../budget";
import { maskJson } from "@/lib/secrets/mask";
import type { Workflow } from "@/lib/workflows/find";
import { plansOf } from "@/lib/cases/check";
import { withoutDefaults } from "@/lib/cases/defaults";
import { casesOf, workflowSpec } from "@/lib/cases/find";
import { whyHidden } from "@/lib/cases/hidden";
import { maskForCase } from "@/lib/cases/mask";
import type { CaseSpec } from "@/lib/cases/spec";

const CASES_AT_ONCE = 50;
const CASES_SHOWN = 100;
const STEP_BYTES = 8000;
const CASE_BYTES = 1500;

/** Two cases that put the workflow in the same situation repeat each other, whatever they expect. */
export const situationOf = ({ input, mocks, reviews, now }: CaseSpec) =>
  hash("sha256", identityOf({ input, mocks, reviews, now } as Json));

async function readCases(tx: Transaction, seat: Seat, workflow: Workflow) {
  const [situations, shown] = [new Set<string>(), [] as Json[]];
  for (let after: number | undefined = 0; after !== undefined;) {
    const { id, name, readStore } = testCases;
    const rows: { id: number; name: string; spec: CaseSpec; readStore: boolean }[] = await tx
      .select({ id, name, spec: workflowSpec, readStore })
      .from(testCases)
      .where(and(casesOf(workflow), gt(id, after)))
      .orderBy(id)
      .limit(CASES_AT_ONCE);
    for (const row of rows) {
      const hidden = await whyHidden(tx, seat, row);
      // Calling a proposal a repeat of a hidden case would confirm a guess at its data.
      if (!hidden) situations.add(situationOf(row.spec));
      // A proposal could copy a store's data into a case that everyone may read, so no model is shown any.
      const whole = !hidden && !row.readStore && bytesOf(row.spec) <= LIMITS.generationBytes / 8;
      if (shown.length < CASES_SHOWN) shown.push({ name: row.name, ...(whole && withoutDefaults(row.spec)) } as Json);
    }
    after = rows[CASES_AT_ONCE - 1]?.id;
  }
  return { situations, shown };
}

const stepsOf = ({ steps }: Plan) =>
  [...steps.values()].map(({ step: { outputPinned: _pinned, ...step }, kind }) => ({ effect: kind.effect, ...step }));

const cut = (value: Json, bytes: number) => (bytesOf(value) > bytes ? shorten(JSON.stringify(value), bytes) : value);

function section(title: string, items: Json[], itemBytes: number, bytes: number) {
  const kept = leading(
    items.map((item) => cut(item, itemBytes)),
    bytes,
  );
  const rest = kept.length < items.length ? [`(${items.length - kept.length} more are left out.)`] : [];
  return [`## ${title}`, ...kept.map((item) => JSON.stringify(item)), ...rest].join("\n");
}

export async function readMaterial(tx: Transaction, seat: Seat, workflow: Workflow, instructions = "") {
  const { plan, called } = await plansOf(tx, seat, workflow);
  const { situations, shown } = await readCases(tx, seat, workflow);
  const { steps: _steps, ...head } = plan.definition;
  const all = {
    head: Object.entries(head).map(([key, value]) => ({ [key]: value })),
    steps: stepsOf(plan),
    called: [...called].flatMap(([workflowId, callee]) => stepsOf(callee).map((step) => ({ workflowId, ...step }))),
    cases: shown,
    instructions: [instructions],
  };
  // Before anything is cut short: half of a secret would not be recognised.
  const masked = maskJson(all as JsonObject, await maskForCase(tx, seat, all as JsonObject)) as Record<
    keyof typeof all,
    Json[]
  >;
  const eighth = LIMITS.generationBytes / 8;
  const text = [
    section("The workflow", masked.head, eighth, 2 * eighth),
    section("Its steps", masked.steps, STEP_BYTES, 3.5 * eighth),
    section("The steps of workflows that it calls", masked.called, STEP_BYTES, eighth),
    section("Its existing cases", masked.cases, CASE_BYTES, 1.5 * eighth),
    `## What the tester asks for\n${String(masked.instructions[0]) || "Nothing in particular."}`,
  ].join("\n\n");
  return { plan, called, situations, text };
}
export type Material = Awaited<ReturnType<typeof readMaterial>>;
