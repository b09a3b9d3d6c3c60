// A case or its result may hold data that a seat who sees the case's own workflow may not read.
import { type SQLWrapper, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { workflows } from "@/db/schema/workflows";
import { settingsLink } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import { seesEveryWorkflow } from "@/lib/runs/hidden-calls";
import { hidesData } from "@/lib/runs/hidden-data";
import { visibleAmong, visibleTo } from "@/lib/workflows/find";
import { hasWorkflow, type TestCase, type WorkflowCase } from "./find";
import { workflowsNamedBy } from "./references";

/** The refusal for a case whose data this seat may not read. */
export async function whyHidden(tx: Transaction, seat: Seat, testCase: Pick<WorkflowCase, "spec" | "readStore">) {
  if (hidesData(seat, testCase)) {
    const message = "This case holds data from a Data Store, and this connection's Data Store level is none.";
    return new Refusal("PERMISSION_DENIED", message, `An admin can raise that level at ${settingsLink(seat)}`);
  }
  const named = seesEveryWorkflow(seat) ? [] : workflowsNamedBy(testCase.spec);
  if (named.length === 0 || (await visibleAmong(tx, seat, named)).length === named.length) return undefined;
  const message = "This case holds data of a called workflow that you cannot see.";
  return new Refusal("PERMISSION_DENIED", message, "Ask an admin, or someone who sees that workflow.");
}

export async function requireCaseData(tx: Transaction, seat: Seat, testCase: TestCase) {
  const refusal = hasWorkflow(testCase) && (await whyHidden(tx, seat, testCase));
  if (refusal) throw refusal;
}

/** Whether a result's run called a workflow that the seat does not see. */
export const calledHidden = (seat: Seat, result: { called: SQLWrapper }) =>
  seesEveryWorkflow(seat)
    ? sql<boolean>`false`
    : sql<boolean>`exists (select from unnest(${result.called}) as was where not exists (
        select from ${workflows} where ${visibleTo(seat)} and workflows.id = split_part(was, '@', 1)::uuid))`;

/** A result's message as this seat may read it. `callsHidden` is from `calledHidden`. */
export function messageFor(
  seat: Seat,
  result: { cause: string | null; message: string | null; readStore: boolean; callsHidden: boolean },
) {
  const { cause, message } = result;
  if (!message) return message;
  if (hidesData(seat, result))
    return "Hidden: the run read a Data Store, and this connection's Data Store level is none.";
  const isOwn = cause === "OUTPUT_MISMATCH" || cause === "RESPONSE_MISMATCH";
  return result.callsHidden && !isOwn ? "Details are hidden: the run called a workflow that you cannot see." : message;
}
