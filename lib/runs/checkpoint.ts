import { sql } from "drizzle-orm";
import { sqlStateOf } from "@/db/client";
import { journal } from "@/db/schema/runs";
import { statement } from "@/db/statements";
import { batchInWorkspace } from "@/db/workspace";
import type { Seat } from "@/lib/access/seat";
import type { JournalEntry } from "@/lib/effects/ledger";
import { messageOf } from "@/lib/errors";
import { LeaseLost, NOT_THE_HOLDER, Stopped } from "./lease";
import type { Run } from "./run";
import { noCredit, thisMonth } from "./usage";

/** A null entry is a write in flight. */
export type Journal = ReadonlyMap<string, JournalEntry | null>;

/** What charge_run and hold_run raise. */
const [NO_CREDIT, STOPPED] = ["GR003", "GR004"];

const { placeholder: $ } = sql;

const holdRun = statement(sql`select hold_run(${$("id")}, ${$("leaseId")}, ${$("beforeEffect")})`);
const chargeRun = statement(
  sql`select charge_run(${$("id")}, ${$("credits")}, ${$("readStore")}, ${$("month")}::text::date, ${$("allowance")})`,
);
const putEntry = statement(sql`
  insert into ${journal} (workspace_id, run_id, position, entry)
  values (${$("workspaceId")}, ${$("id")}, ${$("position")}, ${$("entry")})
  on conflict (workspace_id, run_id, position) do update set entry = excluded.entry`);

export const journalStatements = ({ workspaceId, id }: Run, entries: Journal) =>
  [...entries].map(([position, entry]) =>
    putEntry({ workspaceId, id, position, entry: entry && JSON.stringify(entry) }),
  );

export interface Checkpoint extends Pick<Run, "credits" | "readStore"> {
  entries: Journal;
  /** An effect is about to be sent, so the run must not have been stopped. */
  beforeEffect?: boolean;
  /** Whose monthly limit a further credit must fit. */
  payer?: Seat;
}

/**
 * Proves the lease, saves journal entries and brings the run's cost up to date, in one durable round trip. Rejects
 * with LeaseLost, Stopped or a Refusal where nothing was saved. After any other error it may have been.
 */
export async function saveCheckpoint(run: Run, checkpoint: Checkpoint) {
  const { credits, readStore, entries, beforeEffect = false, payer } = checkpoint;
  const { workspaceId, id, leaseId } = run;
  const allowance = payer?.workspace.monthlyStepCredits ?? null;
  try {
    // The charge comes last, so that other spenders wait for this one's commit and nothing else.
    await batchInWorkspace(workspaceId, [
      holdRun({ id, leaseId, beforeEffect }),
      ...journalStatements(run, entries),
      chargeRun({ id, credits, readStore, month: thisMonth(), allowance }),
    ]);
  } catch (error) {
    if (sqlStateOf(error) === NOT_THE_HOLDER) throw new LeaseLost();
    if (sqlStateOf(error) === STOPPED) throw new Stopped(messageOf(error) as Stopped["reason"]);
    throw payer && sqlStateOf(error) === NO_CREDIT ? noCredit(payer) : error;
  }
}
