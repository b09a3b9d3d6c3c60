import { evidence, evidenceFiles } from "@/db/schema/browser";
import { inWorkspace } from "@/db/workspace";
import type { Logs } from "./logs";

export interface Gathered extends Logs {
  /** By step number. */
  screenshots: Map<number, Buffer>;
  /** The trace, or why there is none. */
  trace: Buffer | string;
}

export const screenshotName = (attempt: number, stepNumber: number) => `attempt-${attempt}-step-${stepNumber}.png`;
export const traceName = (attempt: number) => `attempt-${attempt}-trace.zip`;

export function saveEvidence(of: { workspaceId: string; resultId: number; attempt: number }, gathered: Gathered) {
  const { screenshots, trace, ...logs } = gathered;
  return inWorkspace(of.workspaceId, async (tx) => {
    await tx.insert(evidence).values({ ...of, ...logs, whyNoTrace: typeof trace === "string" ? trace : null });
    for (const [stepNumber, content] of screenshots)
      await tx
        .insert(evidenceFiles)
        .values({ ...of, name: screenshotName(of.attempt, stepNumber), stepNumber, content });
    if (typeof trace !== "string")
      await tx.insert(evidenceFiles).values({ ...of, name: traceName(of.attempt), content: trace });
  });
}
