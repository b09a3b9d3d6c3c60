// A scheduled plan runs as whoever armed it, so nobody who may do less can be allowed to steer it.
import { and, eq, gt, isNotNull } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testPlans } from "@/db/schema/plans";
import { revisions } from "@/db/schema/workflows";
import { DATA_STORE_LEVELS, reaches } from "@/lib/access/levels";
import { may } from "@/lib/access/permissions";
import { type Caller, currentSeat, type Seat } from "@/lib/access/seat";
import { record } from "@/lib/activity/record";
import { mayUseSecrets } from "@/lib/effects/secrets";
import type { Workflow } from "@/lib/workflows/find";
import type { TestPlan } from "./plans";
import { callerNow, isRow, lockPlans, targetOf } from "./rows";
import { type Edited, touched } from "./touched";

export const DISARMED = { armedBy: null, nextRunAt: null };

export async function disarm(tx: Transaction, plan: TestPlan, why: string, caller?: Caller) {
  const notice = `The schedule was disarmed: ${why}`;
  await tx
    .update(testPlans)
    .set({ ...DISARMED, notice })
    .where(isRow(testPlans, plan));
  const summary = `disarmed the schedule of the test plan “${plan.name}”: ${why}`;
  if (caller)
    await record(tx, caller, {
      action: "test_plans.disarmed",
      tool: null,
      summary,
      target: targetOf("test_plan", plan),
    });
}

function shortfall(editor: Seat, armer: Seat) {
  const storeLevel = ({ connection }: Seat) => connection?.dataStoreData ?? "write";
  if (!may(editor, "operate")) return "from below Full access";
  if (mayUseSecrets(armer) && !mayUseSecrets(editor)) return "through a connection that may not use secrets";
  return reaches(DATA_STORE_LEVELS, storeLevel(editor), storeLevel(armer))
    ? undefined
    : "through a connection with a lower Data Store level";
}

/** Gives a sentence for each plan that it disarms. `judge` gets the seat that the plan would run in. */
async function disarmWhere(
  tx: Transaction,
  caller: Caller,
  judge: (plan: TestPlan, armer: Seat) => Promise<{ who: string; what: string; how: string } | undefined>,
) {
  const workspaceId = caller.workspace.id;
  const isArmed = and(eq(testPlans.workspaceId, workspaceId), isNotNull(testPlans.armedBy));
  if ((await tx.$count(testPlans, isArmed)) === 0) return [];
  await lockPlans(tx, workspaceId);
  const sentences: string[] = [];
  for (const plan of await tx.select().from(testPlans).where(isArmed).orderBy(testPlans.id)) {
    const armer = plan.armedBy && (await callerNow(tx, workspaceId, plan.armedBy));
    // One whose armer has gone could start again if they came back, so it is judged as if they could do everything.
    const found = await judge(plan, armer ?? { ...caller, role: "owner", connection: null });
    if (!found) continue;
    const why = `${found.who} changed ${found.what} ${found.how}.`;
    await disarm(tx, plan, why, caller);
    sentences.push(
      `The schedule of the test plan “${plan.name}” (${plan.id}) is now disarmed, because ${why} Someone with Full access can arm it again.`,
    );
  }
  return sentences;
}

/** Call it in the edit's transaction. */
export async function disarmPlans(tx: Transaction, editor: Caller, edited: Edited) {
  if (!editor.connection) return [];
  return disarmWhere(tx, editor, async (plan, armer) => {
    const how = shortfall(editor, armer);
    const what = how && (await touched(tx, plan, armer, edited));
    return what ? { who: editor.user.name, what, how } : undefined;
  });
}

/** For a Live workflow that is being unpublished. Its callers will run its draft, so the draft's edits count only now. */
export async function disarmCallers(tx: Transaction, caller: Caller, workflow: Workflow) {
  const { workspaceId, id, liveRevision } = workflow;
  const edits = await tx
    .selectDistinct({ author: revisions.author })
    .from(revisions)
    .where(
      and(
        eq(revisions.workspaceId, workspaceId),
        eq(revisions.workflowId, id),
        gt(revisions.revision, liveRevision ?? 0),
      ),
    );
  const authors = edits.flatMap(({ author }) => (author.connectionId ? author : []));
  if (authors.length === 0) return [];
  return disarmWhere(tx, caller, async (plan, armer) => {
    // A plan that tests the workflow itself has run its draft all along.
    if (await touched(tx, plan, armer, { workflow })) return undefined;
    const what = await touched(tx, plan, armer, { workflow: { ...workflow, liveRevision: null } });
    if (!what) return undefined;
    for (const author of authors) {
      const editor = await currentSeat(tx, { workspaceId, ...author });
      const how = editor ? shortfall(editor, armer) : "through a connection that has since ended";
      if (how) return { who: author.name, what, how };
    }
    return undefined;
  });
}
