import type { Transaction } from "@/db/client";
import type { Seat } from "@/lib/access/seat";
import type { Plan } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import { checkValues } from "@/lib/inbox/reviews";
import { formatBytes, LIMITS } from "@/lib/limits";
import { nearest } from "@/lib/nearest";
import { STEP_KINDS } from "@/lib/steps/catalogue";
import { reviewRequest } from "@/lib/steps/human/review";
import type { Workflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { loadCalled } from "@/lib/workflows/subflows";
import { inputFault } from "./execute";
import { placeOf } from "./reach";
import { brokenReferences, type Called, stepAt } from "./references";
import { type CaseSpec, EMPTY_SPEC, specSchema } from "./spec";

const invalid = (message: string, hint = "get_workflow shows the workflow's steps and its inputSchema.") =>
  new Refusal("INVALID_INPUT", message, hint);

const WRITE_KEYS = STEP_KINDS.filter(({ effect }) => effect === "write").map(({ key }) => key);

export function requireSmall(spec: object) {
  if (Buffer.byteLength(JSON.stringify(spec)) > LIMITS.caseBytes) {
    const message = `The case is larger than the limit of ${formatBytes(LIMITS.caseBytes)}.`;
    throw new Refusal("LIMIT_EXCEEDED", message, "Keep only the data that the test needs.");
  }
}

/** Refuses a case that says two things at once, or that asserts less than it seems to. */
function requireCoherent(spec: CaseSpec) {
  const { assertionMode, expectedOutput, expectedFailure, reviews, writeMode } = spec;
  if (assertionMode !== "none" && expectedFailure)
    throw invalid("expectedFailure: A run that fails has no output to compare.", 'Set assertionMode to "none".');
  if (assertionMode !== "none" && expectedOutput === undefined)
    throw invalid(`expectedOutput: Required with the assertionMode "${assertionMode}".`, 'Give one, or use "none".');
  if (writeMode === "execute" && reviews.length > 0)
    throw invalid("reviews: Only a person answers a review in a case that executes.", "Remove them, or use preview.");
  for (const [index, { key }] of spec.expectedWrites.entries()) {
    if (key !== undefined && !WRITE_KEYS.includes(key))
      throw invalid(
        `expectedWrites[${index}].key: No step of this kind writes.`,
        `Did you mean ${nearest(key, WRITE_KEYS)}?`,
      );
  }
  const places = new Set<string>();
  for (const mock of [...spec.mocks, ...reviews] as CaseSpec["mocks"]) {
    const place = [placeOf(mock), mock.iterPath ?? "*", mock.item, mock.attempt].join();
    if (places.has(place))
      throw invalid(
        `Step ${mock.stepNumber} has two mocks or answers for the same call.`,
        "Tell them apart by iterPath, item or attempt.",
      );
    places.add(place);
  }
  requireSmall(spec);
}

/** What a case of this workflow would run now. */
export async function plansOf(tx: Transaction, seat: Seat, workflow: Workflow) {
  const plan = await planOf(newestOf(workflow), tx);
  const called = new Map<string, Plan>();
  for (const [id, callee] of await loadCalled(tx, seat, workflow.id, plan))
    if (id !== workflow.id) called.set(id, callee.plan);
  return { plan, called };
}

/** A scripted answer must fit its review's form, as a person's must. */
function checkAnswer(review: CaseSpec["reviews"][number], plan: Plan, called: Called) {
  const form = reviewRequest.shape.fields.safeParse(stepAt(review, plan, called)?.step.params?.fields);
  if (!form.success || (!form.data && !review.values)) return review;
  return { ...review, values: checkValues(form.data ?? [], review.values ?? {}, review.decision === "approved") };
}

const givenIn = (changes: Partial<CaseSpec>) =>
  Object.fromEntries(
    Object.entries(changes).filter(([field, value]) => field in specSchema.shape && value !== undefined),
  );

/** The spec with `changes` laid over it. */
export function specWith(changes: Partial<CaseSpec>, old = EMPTY_SPEC): CaseSpec {
  const spec: CaseSpec = { ...old, ...givenIn(changes) };
  if (changes.expectedOutput !== undefined && !changes.assertionMode && spec.assertionMode === "none")
    spec.assertionMode = "contains";
  return spec;
}

export const checkSpec = async (
  tx: Transaction,
  seat: Seat,
  workflow: Workflow,
  changes: Partial<CaseSpec>,
  old?: CaseSpec,
) => checkSpecAgainst(await plansOf(tx, seat, workflow), changes, old);

/** Only what is changed must fit the workflow, so that a case which it has outgrown can be mended a piece at a time. */
export function checkSpecAgainst(
  { plan, called }: { plan: Plan; called: Called },
  changes: Partial<CaseSpec>,
  old?: CaseSpec,
): CaseSpec {
  const [given, spec] = [givenIn(changes), specWith(changes, old)];
  requireCoherent(spec);

  for (const [field, fault] of brokenReferences(spec, plan, called)) if (field in given) throw invalid(fault);
  const fault =
    (!old || "input" in given) &&
    spec.expectedFailure?.code !== "INVALID_INPUT" &&
    inputFault(plan, { data: spec.input });
  if (fault) throw invalid(`input: It does not fit the workflow's inputSchema: ${fault}.`);

  if (changes.mocks) spec.mocks = changes.mocks.map((mock) => ({ ...mock, key: stepAt(mock, plan, called)?.kind.key }));
  if (changes.reviews) spec.reviews = changes.reviews.map((review) => checkAnswer(review, plan, called));
  return spec;
}
