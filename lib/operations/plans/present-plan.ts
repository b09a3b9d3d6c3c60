import { and, desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { planExecutions, testPlans } from "@/db/schema/plans";
import { actorSchema } from "@/lib/activity/entry";
import { PLATFORMS } from "@/lib/cases/types/kind";
import type { TestPlan } from "@/lib/plans/plans";
import { amongIds } from "@/lib/plans/rows";
import { executionSchema, presentExecutions } from "./present-execution";
import { headOf, headSchema } from "./present-suite";

export const targetSchema = z.object({
  title: z.string(),
  browser: z.string(),
  platform: z.enum(PLATFORMS).describe("Devices are emulated."),
});

/** What a change answers with. */
export const savedPlanSchema = headSchema.extend({
  parallelNodes: z.number(),
  pageTimeout: z.number(),
  elementTimeout: z.number(),
  retries: z.number(),
  baseUrl: z.string().nullable(),
  knowledgeId: z.string(),
  personaId: z.string(),
  schedule: z.object({ cron: z.string(), timeZone: z.string(), every: z.string() }).partial().nullable(),
  armedBy: actorSchema.nullable().describe("Whom the schedule runs as. Null while it is not armed."),
  nextRunAt: z.string().nullable(),
  scheduleNotice: z.string().nullable().describe("Why it was disarmed, or why its last tick started nothing."),
});

export function savedPlan(plan: TestPlan): z.infer<typeof savedPlanSchema> {
  const { variables: _variables, ...settings } = plan.settings;
  return {
    ...{ ...headOf(plan), ...settings, schedule: plan.schedule, scheduleNotice: plan.notice },
    armedBy: plan.armedBy?.actor ?? null,
    nextRunAt: plan.nextRunAt?.toISOString() ?? null,
  };
}

export const planSchema = savedPlanSchema.extend({
  devices: z.array(targetSchema.extend({ suiteIds: z.array(z.number()) })),
  lastExecution: executionSchema.nullable(),
});

export async function presentPlans(tx: Transaction, workspaceId: string, plans: TestPlan[]) {
  const last = tx
    .select()
    .from(planExecutions)
    .where(and(eq(planExecutions.workspaceId, testPlans.workspaceId), eq(planExecutions.planId, testPlans.id)))
    .orderBy(desc(planExecutions.id))
    .limit(1)
    .as("last");
  const rows = await tx
    .select(last._.selectedFields)
    .from(testPlans)
    .innerJoinLateral(last, sql`true`)
    .where(
      and(
        eq(testPlans.workspaceId, workspaceId),
        amongIds(
          testPlans.id,
          plans.map(({ id }) => id),
        ),
      ),
    );
  const executions = new Map((await presentExecutions(tx, workspaceId, rows)).map((one) => [one.testPlanId, one]));
  return plans.map((plan) => ({
    ...savedPlan(plan),
    devices: plan.devices,
    lastExecution: executions.get(plan.id) ?? null,
  }));
}

/** For the activity log. A variable's value may be private, so only its name goes there. */
export const logged = ({ name, description, devices, settings, schedule, armedBy }: TestPlan) => ({
  ...{ name, description, ...settings, variables: Object.keys(settings.variables) },
  devices: devices.map((device) => ({ ...device })),
  schedule: schedule && { ...schedule },
  armedBy: armedBy && (armedBy.actor.connectionName ?? armedBy.actor.name),
});
