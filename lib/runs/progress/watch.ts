import { setTimeout as sleep } from "node:timers/promises";
import { and } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import { inWorkspace } from "@/db/workspace";
import { currentSeat, type Seat } from "@/lib/access/seat";
import { notFound, Refusal } from "@/lib/errors";
import type { RunEvent, StepEvent } from "@/lib/run-events";
import { visibleTo } from "@/lib/workflows/find";
import { type Driven, driven } from "../drive";
import { hidesData } from "../hidden-data";
import { resumesAt } from "../long-waits";
import { isRun, ownWorkflow } from "../run";
import { isInFlight } from "../status";
import { Changes } from "./changes";
import { liveStepOf, type Steps } from "./record";
import { Mirror, RELAY_MS } from "./relay";
import { Sight } from "./sight";

const LOCAL_MS = 40;

/** How soon a revoked token or a workflow made private ends the stream. */
const RECHECK_MS = 1000;

/** The run as it stands, if the seat as it stands may still see it. */
export async function lookAt(tx: Transaction, { workspace, user, connection }: Seat, id: string) {
  const workspaceId = workspace.id;
  const seat = await currentSeat(tx, { workspaceId, userId: user.id, connectionId: connection?.id ?? null });
  if (!seat) throw new Refusal("UNAUTHENTICATED", "Your access to this workspace has ended.", "Ask one of its admins.");
  const [run] = await tx
    .select({ status: runs.status, leaseId: runs.leaseId, leaseUntil: runs.leaseUntil, readStore: runs.readStore })
    .from(runs)
    .innerJoin(workflows, ownWorkflow)
    .where(and(isRun({ workspaceId, id }), visibleTo(seat)));
  if (!run) throw notFound("run", id, "list_workflow_executions");
  return { ...run, workspaceId, id, seat };
}
type Look = Awaited<ReturnType<typeof lookAt>>;

/** One pass through a run. A run that is resumed starts over from its journal, and so does its telling. */
class Telling {
  readonly changes = new Changes();
  readonly sight = new Sight();
  own: Driven | undefined;
  private mirror: Mirror | undefined;

  constructor(readonly leaseId: string | null) {}

  async stepsOf(tx: Transaction, look: Look): Promise<Steps> {
    const { leaseId } = look;
    const held = driven.get(look.id);
    if (held?.run.leaseId === leaseId) this.own = held;
    if (this.own) return this.own.progress;
    if (leaseId) {
      await (this.mirror ??= new Mirror({ ...look, leaseId })).catchUp(tx);
      return this.mirror.steps;
    }
    const [stored] = await tx.select({ trace: runs.trace }).from(runs).where(isRun(look));
    return stored?.trace?.steps.map(liveStepOf) ?? [];
  }
}

/**
 * A run's events from its beginning until it ends or is set aside to wait, in batches, of which many are empty. Whether a
 * run in flight will read a Data Store is not known, so a seat that may see none of that gets no words while it runs.
 */
export async function* watchRun(first: Seat, executionId: string): AsyncGenerator<RunEvent[], void, void> {
  let telling: Telling | undefined;
  for (;;) {
    const before = telling;
    const { look, steps, current } = await inWorkspace(first.workspace.id, async (tx) => {
      const look = await lookAt(tx, first, executionId);
      const isSamePass = before && (look.leaseId === null || look.leaseId === before.leaseId);
      const current = isSamePass ? before : new Telling(look.leaseId);
      return { look, current, steps: await current.stepsOf(tx, look) };
    });
    telling = current;
    if (current !== before) yield [{ type: "start" }];

    const { seat, status } = look;
    const wordless = hidesData(seat, { readStore: look.readStore || isInFlight(status) });
    const mayHear = ({ type }: StepEvent) => type === "step" || !wordless;
    const news = () => current.sight.filter(seat, current.changes.in(steps).filter(mayHear));
    yield await news();
    if (!isInFlight(status) || resumesAt(look)) return yield [{ type: "end", status }];

    const { own } = current;
    if (!own || driven.get(executionId) !== own) await sleep(look.leaseId ? RELAY_MS : RECHECK_MS);
    for (const until = Date.now() + RECHECK_MS; own && driven.get(executionId) === own && Date.now() < until;) {
      await sleep(LOCAL_MS);
      yield await news();
    }
  }
}
