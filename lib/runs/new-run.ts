import { randomUUID } from "node:crypto";
import { v7 as uuid } from "uuid";
import type { Caller } from "@/lib/access/seat";
import { actorOf } from "@/lib/activity/entry";
import type { RevisionRef } from "@/lib/workflows/revisions";
import { LEASE_SECONDS } from "./lease";
import type { Run } from "./run";

type Particulars = RevisionRef &
  Pick<Run, "kind" | "tool" | "idempotencyKey" | "fingerprint" | "readStore" | "start"> &
  Partial<Pick<Run, "batchId" | "caseId" | "testCase" | "retryOf">>;

/** A run that is about to be admitted, under a lease of this process. */
export function newRun(caller: Caller, particulars: Particulars, deadlineSeconds: number): Run {
  const { mode, startedAt } = particulars.start;
  // A retry keeps the first run's clock, so that its templates compute the same.
  const began = particulars.retryOf ? Date.now() : startedAt;
  const after = (seconds: number) => new Date(began + seconds * 1000);
  return {
    id: uuid(),
    mode,
    status: "running",
    userId: caller.user.id,
    connectionId: caller.connection?.id ?? null,
    actor: actorOf(caller),
    door: caller.door,
    address: caller.address,
    evidence: null,
    credits: 0,
    leaseId: randomUUID(),
    leaseUntil: after(LEASE_SECONDS),
    recoveries: 0,
    deadline: after(deadlineSeconds),
    stopReason: null,
    createdAt: after(0),
    durationMs: null,
    failure: null,
    trace: null,
    batchId: null,
    caseId: null,
    testCase: null,
    retryOf: null,
    ...particulars,
  };
}
