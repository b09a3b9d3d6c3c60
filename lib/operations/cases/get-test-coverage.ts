import { and, eq, not } from "drizzle-orm";
import { z } from "zod";
import { testCases } from "@/db/schema/cases";
import { casesOf } from "@/lib/cases/find";
import { placeOf } from "@/lib/cases/reach";
import { calledChanged, latestResultOn } from "@/lib/cases/results";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { bytesOf, leading, responseBudget } from "../budget";
import { defineQuery } from "../define";
import { numberPageInput } from "../paging";

const coverage = z.enum(["reached", "simulated", "unreached"]);
type Coverage = z.infer<typeof coverage>;

const covered = { coverage, cases: z.number().describe("How many cases got here, either way.") };
const totals = z.object({ total: z.number(), reached: z.number(), simulated: z.number(), unreached: z.number() });

function totalsOf(places: { coverage: Coverage }[]) {
  const counts = { total: places.length, reached: 0, simulated: 0, unreached: 0 };
  for (const place of places) counts[place.coverage]++;
  return counts;
}

export const getTestCoverage = defineQuery({
  name: "get_test_coverage",
  toolset: "cases",
  title: "Read test coverage",
  description:
    "Says which steps and branches of a workflow's newest revision (workflowId from list_workflows) its test cases reached, which " +
    "they only simulated (previewed, mocked or on a placeholder), and which none got to. It counts each case's last run on that revision.",
  permission: "read",
  input: { workflowId: fields.workflowId, cursor: numberPageInput.cursor },
  output: z.object({
    revision: z.number(),
    caseCount: z.number(),
    casesCounted: z.number().describe("Those that have run on this revision as they now stand."),
    totals: z.object({ steps: totals, branches: totals }),
    steps: z.array(
      z.object({
        stepNumber: z.number(),
        name: z.string(),
        key: z.string(),
        ...covered,
        branches: z.array(z.object({ id: z.string(), name: z.string(), ...covered })),
      }),
    ),
    nextCursor: z.string().nullable().describe("Pass as cursor for more steps. Null on the last page."),
  }),
  async handle({ tx, caller }, { workflowId, cursor }) {
    const workflow = await findWorkflow(tx, caller, workflowId);
    const { revision } = workflow;
    const latest = latestResultOn(tx, revision);
    const rows = await tx
      .select({ reach: latest.reach })
      .from(testCases)
      .leftJoinLateral(latest, and(eq(latest.caseVersion, testCases.version), not(calledChanged(latest))))
      .where(casesOf(workflow));
    const reaches = rows.flatMap(({ reach }) => reach ?? []);
    const places = new Map<string, { coverage: Coverage; cases: number }>();
    // In this order, so that one case that really got there outweighs any that did not.
    for (const coverage of ["simulated", "reached"] as const)
      for (const reach of reaches)
        for (const place of reach[coverage])
          places.set(place, { coverage, cases: (places.get(place)?.cases ?? 0) + 1 });
    const at = (stepNumber: number, branchId?: string) =>
      places.get(placeOf({ stepNumber, branchId })) ?? { coverage: "unreached" as const, cases: 0 };

    const { definition } = await planOf(newestOf(workflow), tx);
    const all = definition.steps.map(({ step_number: stepNumber, name, key, branches = [] }) => ({
      ...{ stepNumber, name, key, ...at(stepNumber) },
      branches: branches.map(({ id, name = id }) => ({ id, name, ...at(stepNumber, id) })),
    }));
    const totals = { steps: totalsOf(all), branches: totalsOf(all.flatMap((step) => step.branches)) };
    const head = { revision, caseCount: rows.length, casesCounted: reaches.length, totals };
    const from = Number(cursor ?? 0);
    const until = from + Math.max(1, leading(all.slice(from), responseBudget(caller) - bytesOf(head) - 100).length);
    return { ...head, steps: all.slice(from, until), nextCursor: until < all.length ? String(until) : null };
  },
});
