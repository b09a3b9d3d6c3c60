"use server";

import { randomUUID } from "node:crypto";
import { askAll } from "@/app/_ui/all-pages";
import { EMPTY_SPEC } from "@/lib/cases/spec";
import type { InputOf } from "@/lib/operations/catalogue";
import type { Answer } from "@/lib/transports/answer";
import { ask } from "@/lib/transports/web/dashboard";
import type { Draft } from "./outline";

interface Scope {
  teamId?: string;
  workflowId: string;
}

/** The fields travel as JSON text, because React would drop a `__proto__` key from someone's data. */
export async function saveCase(to: Partial<Scope> & { caseId?: number; baseVersion?: number; json: string }) {
  const { teamId, workflowId, caseId, baseVersion, json } = to;
  const fields = JSON.parse(json) as Draft;
  const answer: Answer<{ id: number }> = await (caseId === undefined
    ? ask("create_test_case", { ...fields, teamId, workflowId })
    : ask("update_test_case", { ...fields, teamId, caseId, baseVersion }));
  return answer;
}

export interface RunRequest {
  /** Default: all of the workflow's. */
  caseIds?: number[];
  /** The cases that the person has agreed to run for real. */
  agreed?: number[];
}

export interface RunQuestion {
  real: { id: number; name: string }[];
  previewIds: number[];
}

/** Reads the cases afresh: one that is on another page, or that a client has just set to execute, is asked about too. */
export async function runCases(request: Scope & RunRequest): Promise<Answer<{ batchId: string } | RunQuestion>> {
  const { teamId, workflowId, caseIds, agreed = [] } = request;
  const wanted = caseIds && new Set(caseIds);
  const cases = await askAll((page) => ask("get_test_cases", { teamId, workflowId, ...page }));
  if (!cases.ok) return cases;
  const chosen = cases.result.filter(({ id }) => wanted?.has(id) ?? true);

  const real = chosen.filter(({ writeMode }) => writeMode === "execute").map(({ id, name }) => ({ id, name }));
  if (real.some(({ id }) => !agreed.includes(id))) {
    const previewIds = chosen.filter(({ writeMode }) => writeMode === "preview").map(({ id }) => id);
    return { ok: true, result: { real, previewIds } };
  }
  const batch = await ask("run_test_cases", {
    teamId,
    workflowId,
    caseIds: chosen.length > 0 ? chosen.map(({ id }) => id) : caseIds,
    idempotencyKey: randomUUID(),
    waitSeconds: 1,
  });
  return batch.ok ? { ok: true, result: { batchId: batch.result.executionId } } : batch;
}

export async function proposeCases(
  request: InputOf<"generate_test_cases">,
): Promise<Answer<{ json: string; dropped: number }>> {
  const answer = await ask("generate_test_cases", request);
  if (!answer.ok) return answer;
  const { proposals, dropped, error } = answer.result;
  if (error) return { ok: false, error: { ...error, code: "INTERNAL_ERROR" } };
  const drafts = proposals.map((proposal) => ({
    ...EMPTY_SPEC,
    ...(proposal.expectedOutput !== undefined && { assertionMode: "contains" }),
    ...proposal,
  }));
  const total = Object.values(dropped).reduce((sum, each) => sum + each);
  return { ok: true, result: { json: JSON.stringify(drafts), dropped: total } };
}
