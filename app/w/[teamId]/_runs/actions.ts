"use server";

import type { Attempt } from "@/lib/engine/trace";
import type { Answer } from "@/lib/transports/answer";
import { ask } from "@/lib/transports/web/dashboard";

const PARTS = ["output", "input", "logs", "error", "routing"] as const;

/** All that a trace may have left out of one attempt for its size. */
export async function readAttempt(of: {
  teamId?: string;
  executionId: string;
  attemptIndex: number;
}): Promise<Answer<Partial<Attempt>>> {
  const result: Record<string, unknown> = {};
  for (const part of PARTS) {
    const answer = await ask("get_workflow_execution", { ...of, part });
    if (!answer.ok) return answer;
    const value: unknown = JSON.parse(answer.result.piece?.text ?? "null");
    if (value !== null) result[part] = value;
  }
  return { ok: true, result };
}

/** A run at rest, as a panel shows it. */
export async function readRun(of: { teamId?: string; executionId: string }) {
  const [run, explored] = await Promise.all([ask("get_workflow_execution", of), ask("explore_run", of)]);
  if (!run.ok) return run;
  return explored.ok ? { ok: true as const, result: { run: run.result, explored: explored.result } } : explored;
}
