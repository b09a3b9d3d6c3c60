import { and, desc, eq, inArray, ne } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { events } from "@/db/schema/triggers";
import { workflows } from "@/db/schema/workflows";
import { inWorkspace } from "@/db/workspace";
import type { Caller } from "@/lib/access/seat";
import { StepFailure } from "@/lib/engine/failure";
import type { Plan } from "@/lib/engine/plan";
import { errorOf } from "@/lib/engine/run/recover";
import type { StepError } from "@/lib/engine/trace";
import type { Json, JsonObject } from "@/lib/json";
import { requireTestable } from "@/lib/runs/admit";
import { fetchEvents } from "@/lib/runs/fetch-events";
import { mayReadStores } from "@/lib/runs/hidden-data";
import { ownWorkflow } from "@/lib/runs/run";
import { nextTimes } from "@/lib/schedules";
import { visibleTo, type Workflow } from "@/lib/workflows/find";
import { failureEvent } from "./failures";
import { findTrigger } from "./state";
import { triggerParamsOf, triggerTypeOf, type TriggerType, watchedBy } from "./types";

interface Asked {
  caller: Caller;
  workflow: Workflow;
  plan: Plan;
  from: Date;
  count: number;
}

const EMPTY: Record<TriggerType, string> = {
  manual: "A manual trigger has no matches: it starts when a person, a client or another workflow runs it.",
  chat: "A chat trigger has no matches: it starts when someone sends it a message.",
  webhook: "A webhook has no matches to look ahead to: it starts when a request reaches its address.",
  schedule: "No time after that one matches the schedule.",
  poll: "The endpoint's list is empty. Check the URL, its query and itemsPath.",
  query: "The query gives no rows. Check its conditions, and that the database holds matching data.",
  event: "No event of this type has been posted to the workspace. post_event posts one.",
  error: "No live run of the workflows that it watches has failed. Failed tests never start it.",
};

const ONLY_NEW = "These are the newest now. Once the workflow is Live, only those that appear later start a run.";

async function postedEvents(tx: Transaction, { caller, count }: Asked, { type }: JsonObject) {
  const rows = await tx
    .select({ type: events.type, data: events.data })
    .from(events)
    .where(and(eq(events.workspaceId, caller.workspace.id), eq(events.type, type as string)))
    .orderBy(desc(events.id))
    .limit(count);
  return rows.map(({ type, data }) => ({ [type]: data }));
}

async function failedRuns(tx: Transaction, { caller, workflow, count }: Asked, params: JsonObject) {
  const watched = watchedBy(params);
  const rows = await tx
    .select({ id: runs.id, workflowId: runs.workflowId, failure: runs.failure, workflowName: workflows.name })
    .from(runs)
    .innerJoin(workflows, ownWorkflow)
    .where(
      and(
        eq(runs.workspaceId, caller.workspace.id),
        inArray(runs.status, ["failed", "timeout"]),
        eq(runs.kind, "live"),
        ne(runs.tool, "error"),
        ne(runs.workflowId, workflow.id),
        visibleTo(caller),
        eq(workflows.private, false),
        watched ? inArray(runs.workflowId, watched) : undefined,
        mayReadStores(caller) ? undefined : eq(runs.readStore, false),
      ),
    )
    .orderBy(desc(runs.id))
    .limit(count);
  return rows.map(failureEvent);
}

/** An interval that is Live already keeps its beat. */
async function upcomingTimes(tx: Transaction, { workflow, from, count }: Asked, params: JsonObject) {
  const live = await findTrigger(tx, { workspaceId: workflow.workspaceId, workflowId: workflow.id });
  const beat = live?.type === "schedule" && live.params.every === params.every ? live.nextAt : null;
  return nextTimes(params, from, count, beat ?? from).map((at) => ({ at: at.toISOString() }));
}

const STORED = { schedule: upcomingTimes, event: postedEvents, error: failedRuns };

async function matchesOf(type: TriggerType, asked: Asked): Promise<Json[]> {
  const { caller, workflow, plan, count } = asked;
  const params = triggerParamsOf(plan);
  if (type === "schedule" || type === "event" || type === "error")
    return inWorkspace<Json[]>(caller.workspace.id, (tx) => STORED[type](tx, asked, params));
  if (type !== "poll" && type !== "query") return [];
  // A fault in a later step need not keep anyone from trying the trigger.
  await requireTestable(caller, workflow, { ...plan, problems: [] }, "preview");
  return (await fetchEvents(caller, plan, count)).events;
}

/** What would start the workflow, each as its trigger would output it. It starts nothing and marks nothing as seen. */
export async function previewOf(
  asked: Asked,
): Promise<{ matches: Json[]; explanation: string | null; error: StepError | null }> {
  const { trigger, problems } = asked.plan;
  const type = triggerTypeOf(asked.plan);
  const stepNumber = trigger?.step.step_number;
  const problem = problems.find((one) => one.severity === "error" && (!trigger || one.stepNumber === stepNumber));
  try {
    if (problem) throw new StepFailure("INVALID_PARAMS", problem.message, { hint: problem.fix });
    const matches = await matchesOf(type, asked);
    if (matches.length === 0) return { matches, explanation: EMPTY[type], error: null };
    return { matches, explanation: type === "poll" || type === "query" ? ONLY_NEW : null, error: null };
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    return { matches: [], explanation: "The trigger could not be tried.", error: errorOf(error) };
  }
}
