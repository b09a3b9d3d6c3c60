import type { Write } from "@/lib/engine/script";
import type { Trace } from "@/lib/engine/trace";
import type { Json, JsonObject } from "@/lib/json";
import { expectedAmong, placesTaken, rulesOf, withParams, writesFor } from "./assertions";
import { matches, project } from "./compare";
import { placeOf, reachOf } from "./reach";
import type { CaseSpec, WritesAssertion } from "./spec";

/**
 * Where the right number of writes went out with other params, the params move. Otherwise the count does.
 * `claimed` keeps two assertions from moving to the same write.
 */
function acceptWrites(assertion: WritesAssertion, trace: Trace, claimed: Set<Write>): WritesAssertion {
  const writes = writesFor(assertion, trace);
  const count = withParams(writes, assertion).length;
  if (count === assertion.count) return assertion;
  const first = writes.find((write) => !claimed.has(write));
  if (count > 0 || !first || !assertion.params) return { ...assertion, count };
  const moved = { ...assertion, params: project(assertion.params, first.params) as JsonObject };
  const matching = withParams(writes, moved);
  if (matching.length !== assertion.count) return { ...assertion, count };
  for (const write of matching) claimed.add(write);
  return moved;
}

/** The changes under which this run would pass. Each assertion keeps its reach: Contains takes on no new keys. */
export function acceptedFrom(spec: CaseSpec, trace: Trace): Partial<CaseSpec> {
  const { failure, output, webhookResponse } = trace;
  const taken = placesTaken(reachOf(trace.steps));
  const claimed = expectedAmong(spec.expectedWrites, trace);
  const changes: Partial<CaseSpec> = {
    expectedRoute: spec.expectedRoute.map((place) => ({ ...place, taken: taken.has(placeOf(place)) })),
    expectedWrites: spec.expectedWrites.map((assertion) => acceptWrites(assertion, trace, claimed)),
    expectedResponse:
      spec.expectedResponse &&
      (project(spec.expectedResponse as Json, webhookResponse) as CaseSpec["expectedResponse"]),
    expectedFailure: failure && { stepNumber: failure.stepNumber ?? undefined, code: failure.code },
  };
  if (failure) {
    if (matches(spec.expectedFailure as Json, failure as Json)) changes.expectedFailure = spec.expectedFailure;
    changes.assertionMode = "none";
  } else if (spec.assertionMode !== "none" && !matches(spec.expectedOutput, output, rulesOf(spec)))
    changes.expectedOutput = spec.assertionMode === "exact" ? output : project(spec.expectedOutput, output);
  return changes;
}
