"use server";

import { Refusal } from "@/lib/errors";
import type { Answer } from "@/lib/transports/answer";
import { ask, seatIn } from "@/lib/transports/web/dashboard";
import { definitionIn } from "@/lib/workflows/from-file";

export async function importWorkflow(teamId: string, file: Blob): Promise<Answer<{ workflowId: string }>> {
  await seatIn(teamId);
  try {
    return await ask("create_workflow", { teamId, definition: definitionIn(new Uint8Array(await file.arrayBuffer())) });
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, error: error.toJSON() };
    throw error;
  }
}
