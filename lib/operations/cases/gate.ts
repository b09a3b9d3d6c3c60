import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { actorSchema } from "@/lib/activity/entry";
import { BLOCKING_REASONS, type Gate, GATE_VERDICTS } from "@/lib/cases/gate";
import { quarantineSchema } from "@/lib/insights/tests";
import { leading, responseBudget } from "../budget";

export const gateVerdict = z
  .enum(GATE_VERDICTS)
  .describe(
    "passed: every case did. quarantined: every case did that is not in quarantine. untested: there are no cases. Where some did not pass: rollback (an earlier revision that " +
      "was Live before), gate_off, overridden (by an admin) or blocked.",
  );

const notPassed = z.object({ caseId: z.number(), name: z.string(), reason: z.enum(BLOCKING_REASONS) });

export const gateSchema = z.object({
  revision: z.number(),
  verdict: gateVerdict,
  caseCount: z.number(),
  blockingCount: z.number(),
  blocking: z
    .array(notPassed)
    .describe("The cases that have not passed on this revision as they now stand: as many as fit."),
  quarantinedCount: z.number(),
  quarantined: z
    .array(notPassed.extend({ quarantine: quarantineSchema }))
    .describe("The cases that would block, but for their quarantine."),
  weakenedCount: z.number(),
  weakened: z
    .array(
      z.object({
        caseId: z.number(),
        name: z.string(),
        deleted: z.boolean(),
        reasons: z.array(z.string()),
        changedAt: z.string(),
        changedBy: actorSchema,
      }),
    )
    .describe("Cases deleted or weakened since the last publish, newest first. Tell the person that you work for."),
});

export function presentGate(
  caller: Caller,
  { revision, verdict, caseCount, blocking, quarantined, weakened }: Gate,
): z.infer<typeof gateSchema> {
  const share = responseBudget(caller) / 6;
  const changes = weakened.map(({ caseId, name, deleted, reasons, createdAt, actor }) => ({
    caseId,
    name,
    deleted,
    reasons,
    changedAt: createdAt.toISOString(),
    changedBy: actor,
  }));
  return {
    revision,
    verdict,
    caseCount,
    blockingCount: blocking.length,
    blocking: leading(blocking, share),
    quarantinedCount: quarantined.length,
    quarantined: leading(quarantined, share),
    weakenedCount: weakened.length,
    weakened: leading(changes, share),
  };
}
