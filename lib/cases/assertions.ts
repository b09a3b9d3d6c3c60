import type { Write } from "@/lib/engine/script";
import type { Trace } from "@/lib/engine/trace";
import type { Value } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import { differences, matches, type Rules } from "./compare";
import type { Mismatch } from "./outcomes";
import { formatPath, type Key, parsePath } from "./paths";
import { placeOf, type Reach } from "./reach";
import type { CaseSpec, WritesAssertion } from "./spec";

export const rulesOf = ({ assertionMode, ignorePaths }: Pick<CaseSpec, "assertionMode" | "ignorePaths">): Rules => ({
  exact: assertionMode === "exact",
  ignored: ignorePaths.flatMap((path) => [parsePath(path) ?? []]),
});

export function mismatchAt(subject: Mismatch["subject"], keys: Key[], expected: Value, actual: Value): Mismatch {
  const problem = actual === undefined ? "missing" : expected === undefined ? "unexpected" : "differs";
  return { subject, path: formatPath(keys), problem, expected: expected ?? null, actual: actual ?? null };
}

export function* compared(subject: Mismatch["subject"], wanted: Value, found: Value, rules?: Rules, from?: Key[]) {
  for (const { keys, expected, actual } of differences(wanted, found, rules, from))
    yield mismatchAt(subject, keys, expected, actual);
}

/** The writes of the steps that an assertion names, whatever their params. */
export const writesFor = ({ stepNumber, workflowId, key }: WritesAssertion, { observed }: Trace): Write[] =>
  (observed?.writes ?? []).filter(
    (write) =>
      (key === undefined || write.key === key) &&
      (stepNumber === undefined || write.stepNumber === stepNumber) &&
      ((stepNumber === undefined && workflowId === undefined) || write.workflowId?.toLowerCase() === workflowId),
  );

export const withParams = (writes: Write[], { params = {} }: WritesAssertion) =>
  writes.filter((write) => matches(params, write.params));

/** The writes whose params some assertion accounts for. */
export const expectedAmong = (assertions: WritesAssertion[], trace: Trace) =>
  new Set(assertions.flatMap((one) => (one.params ? withParams(writesFor(one, trace), one) : [])));

function* writeMismatches(
  assertion: WritesAssertion,
  index: number,
  trace: Trace,
  shown: Set<Write>,
): Generator<Mismatch> {
  const writes = writesFor(assertion, trace);
  const matching = withParams(writes, assertion);
  if (matching.length === assertion.count) return;
  yield* compared("writes", assertion.count, matching.length, {}, ["expectedWrites", index, "count"]);
  const nearMiss = assertion.params && matching.length < assertion.count && writes.find((write) => !shown.has(write));
  if (!nearMiss) return;
  shown.add(nearMiss);
  yield* compared("writes", assertion.params, nearMiss.params, {}, ["expectedWrites", index, "params"]);
}

export const placesTaken = ({ reached, simulated }: Reach) => new Set([...reached, ...simulated]);

/** Every way in which a run that has ended departs from its case. */
export function* mismatchesOf(spec: CaseSpec, trace: Trace, reach: Reach): Generator<Mismatch> {
  const { failure, output, webhookResponse } = trace;
  const failed = failure && { stepNumber: failure.stepNumber, code: failure.code };
  yield* compared("failure", spec.expectedFailure as Json, failed);
  if (!failure && spec.assertionMode !== "none") yield* compared("output", spec.expectedOutput, output, rulesOf(spec));
  if (spec.expectedResponse) yield* compared("response", spec.expectedResponse as Json, webhookResponse);
  const taken = spec.expectedRoute.length > 0 ? placesTaken(reach) : undefined;
  for (const [index, place] of spec.expectedRoute.entries())
    yield* compared("route", place.taken, taken?.has(placeOf(place)), {}, ["expectedRoute", index, "taken"]);
  const shown = expectedAmong(spec.expectedWrites, trace);
  for (const [index, assertion] of spec.expectedWrites.entries())
    yield* writeMismatches(assertion, index, trace, shown);
}

const MOCK_IT = "Mock the previewed step that it comes from.";

/** Why the run proves nothing about its case, where that is so. */
export function doubtOf(spec: CaseSpec, trace: Trace): string | undefined {
  const { observed: { doubt } = {}, outputUnverified, responseUnverified } = trace;
  if (doubt) return `${doubt} Give the case the mock or the scripted answer that it lacks.`;
  if (outputUnverified && spec.assertionMode !== "none") return `The output rests on a placeholder. ${MOCK_IT}`;
  if (responseUnverified && spec.expectedResponse) return `The response rests on a placeholder. ${MOCK_IT}`;
  for (const assertion of spec.expectedWrites) {
    const write = assertion.params && writesFor(assertion, trace).find(({ unverified }) => unverified);
    if (write) return `The params of step ${write.stepNumber} rest on a placeholder. ${MOCK_IT}`;
  }
  return undefined;
}
