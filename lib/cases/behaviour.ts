// What a run did besides giving its output, as assertions for the case that replays it.
import { StepFailure } from "@/lib/engine/failure";
import type { PlannedStep } from "@/lib/engine/plan";
import type { Write } from "@/lib/engine/script";
import type { Attempt } from "@/lib/engine/trace";
import { identityOf, member } from "@/lib/engine/values";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { type Mask, maskJson } from "@/lib/secrets/mask";
import { httpRequest, requestOf } from "@/lib/steps/http/request";
import { matches } from "./compare";
import { placeOf } from "./reach";
import type { CaseSpec, WritesAssertion } from "./spec";

/** An attempt that the case will make again. `planned` is absent where the workflow no longer has its step. */
export interface Replayed {
  attempt: Attempt;
  planned: PlannedStep | undefined;
}

const PARAMS_BYTES = LIMITS.caseBytes / 4;

const stepOf = ({ stepNumber, workflowId }: Attempt) => ({ stepNumber, workflowId: workflowId?.toLowerCase() });

/** For each branch of each step that chose a route, whether it was taken. */
export function routeOf(replayed: Replayed[]): CaseSpec["expectedRoute"] {
  const route = new Map<string, CaseSpec["expectedRoute"][number]>();
  for (const { attempt, planned } of replayed) {
    if (!attempt.routing) continue;
    for (const { id: branchId } of planned?.step.branches ?? []) {
      const place = { ...stepOf(attempt), branchId };
      const taken = route.get(placeOf(place))?.taken === true || attempt.routing.matchedBranchIds.includes(branchId);
      route.set(placeOf(place), { ...place, taken });
    }
  }
  return [...route.values()];
}

/** The params of each write that an attempt made, as a preview shows them. Undefined where the trace does not say. */
function paramsSent({ attempt: { input, output, previewed, error }, planned }: Replayed) {
  if (!planned) return undefined;
  const calls = (value: Json | undefined) => (planned.forEach && Array.isArray(value) ? value : [value]);
  if (previewed) {
    const shown = calls(output).map((call) => member(call, "resolvedParameters"));
    return shown.every(isJsonObject) ? shown : undefined;
  }
  if (input === undefined) return error || calls(output).length === 0 ? [] : undefined;
  return calls(input).flatMap((resolved) => {
    try {
      const params = planned.params.check(resolved as JsonObject);
      return [planned.kind.key === httpRequest.key ? requestOf(params) : params];
    } catch (fault) {
      if (fault instanceof StepFailure) return [];
      throw fault;
    }
  });
}

/** A masked value cannot be asserted: the replay may send the marker, encoded or not, or a literal from the step. */
function withoutCredentials(params: JsonObject, mask: Mask): JsonObject {
  const isClean = (value: Json) => matches(value, maskJson(value, mask));
  return Object.fromEntries(
    Object.entries(params).flatMap(([name, value]): [string, Json][] => {
      if (!isClean(name)) return [];
      if (isJsonObject(value)) return [[name, withoutCredentials(value, mask)]];
      return isClean(value) ? [[name, value]] : [];
    }),
  );
}

export type Sent = ReturnType<typeof writesOf>;

/** The writes whose params are known, and how many there were in all, where that is known. */
export function writesOf(replayed: Replayed[], observed: Write[] = []) {
  const guesses = [...replayed.map(({ attempt }) => attempt), ...observed].filter(({ unverified }) => unverified);
  const guessed = new Set(guesses.map(placeOf));
  const found = replayed.map((one) => ({ attempt: one.attempt, sent: paramsSent(one) }));
  const total = found.every(({ sent }) => sent) ? found.flatMap(({ sent }) => sent).length : undefined;
  const writes = found.flatMap(({ attempt, sent = [] }) =>
    guessed.has(placeOf(attempt)) ? [] : sent.map((params) => ({ ...stepOf(attempt), params })),
  );
  return { total, writes };
}

/** The number of writes, then each different one, for as many as a case has room for. */
export function writeAssertions({ total, writes }: Sent, mask: Mask) {
  const assertions: WritesAssertion[] = total === undefined ? [] : [{ count: total }];
  const seen = new Set<string>();
  let bytes = 0;
  for (const { params: sent, ...place } of writes) {
    const params = withoutCredentials(sent, mask);
    const identity = `${placeOf(place)} ${identityOf(params)}`;
    if (seen.has(identity)) continue;
    seen.add(identity);
    bytes += Buffer.byteLength(identity);
    if (bytes > PARAMS_BYTES || assertions.length === LIMITS.assertionsPerCase) return { assertions, whole: false };
    const alike = writes.filter(
      (write) =>
        write.stepNumber === place.stepNumber && write.workflowId === place.workflowId && matches(params, write.params),
    );
    assertions.push({ ...place, params, count: alike.length });
  }
  return { assertions, whole: total === writes.length };
}
