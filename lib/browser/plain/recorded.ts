import { createHash } from "node:crypto";
import { and, eq, lt, sql } from "drizzle-orm";
import { resolvedSteps } from "@/db/schema/browser";
import { inWorkspace } from "@/db/workspace";
import type { CaseContext } from "@/lib/cases/types/kind";
import { findNote, type NoteKind } from "../notes";
import type { PageStep } from "../steps";
import type { Guidance } from "./ask";

/** What a step in plain words became before, under the same case, target, words and notes. */
export function recall(context: CaseContext, stepNumber: number, words: string) {
  const { seat, testCase, target, knowledgeId, personaId } = context;
  const [workspaceId, caseId] = [seat.workspace.id, testCase.id];
  const ofCase = and(eq(resolvedSteps.workspaceId, workspaceId), eq(resolvedSteps.caseId, caseId));

  const record = (fingerprint: string, step: PageStep) =>
    inWorkspace(workspaceId, async (tx) => {
      const firstKept = sql`now() - make_interval(days => ${seat.workspace.runRetentionDays}::int)`;
      await tx.delete(resolvedSteps).where(and(ofCase, lt(resolvedSteps.createdAt, firstKept)));
      await tx
        .insert(resolvedSteps)
        .values({ workspaceId, caseId, fingerprint, step })
        .onConflictDoUpdate({
          target: [resolvedSteps.workspaceId, resolvedSteps.caseId, resolvedSteps.fingerprint],
          set: { step, createdAt: sql`now()` },
        });
    });

  return inWorkspace(workspaceId, async (tx) => {
    const read = async (id: string | null, kind: NoteKind) =>
      id === null ? undefined : (await findNote(tx, workspaceId, id, kind)).text;
    const guidance: Guidance = {
      knowledge: await read(knowledgeId, "knowledge"),
      persona: await read(personaId, "persona"),
    };
    const told = JSON.stringify([testCase.version, stepNumber, target.browser, words, guidance]);
    const fingerprint = createHash("sha256").update(told).digest("base64url");
    const [found] = await tx
      .select({ step: resolvedSteps.step })
      .from(resolvedSteps)
      .where(and(ofCase, eq(resolvedSteps.fingerprint, fingerprint)));
    return { guidance, recorded: found?.step, record: (step: PageStep) => record(fingerprint, step) };
  });
}
