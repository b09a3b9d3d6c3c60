// Whether the steps and branches that a case names are there.
import type { Plan } from "@/lib/engine/plan";
import type { CaseSpec } from "./spec";

/** The workflows that a case's own calls, by ID. */
export type Called = ReadonlyMap<string, Plan>;

type Place = { stepNumber?: number; workflowId?: string };

/** The called workflows whose steps a case mocks, answers or asserts on. */
export const workflowsNamedBy = ({ mocks, reviews, expectedRoute, expectedWrites }: CaseSpec) => [
  ...new Set([...mocks, ...reviews, ...expectedRoute, ...expectedWrites].flatMap(({ workflowId }) => workflowId ?? [])),
];

export const stepAt = ({ stepNumber = 0, workflowId }: Place, plan: Plan, called: Called) =>
  (workflowId ? called.get(workflowId) : plan)?.steps.get(stepNumber);

/** Each is `[field, what is wrong]`. A mock that found no step would let the real one run, or pass for nothing. */
export function* brokenReferences(spec: CaseSpec, plan: Plan, called: Called): Generator<[keyof CaseSpec, string]> {
  function absent(place: Place) {
    if (place.workflowId && !called.has(place.workflowId))
      return `The workflow does not call ${place.workflowId}, or you cannot see that one`;
    const exists = place.stepNumber === undefined || stepAt(place, plan, called);
    return exists ? undefined : `There is no step ${place.stepNumber}`;
  }
  const kindAt = (place: Place) => stepAt(place, plan, called)?.kind;

  /** A path starts at a step of the case's own workflow, and ends at the loop, agent or call around its step. */
  function misplaced({ iterPath, ...place }: Place & { iterPath?: string }) {
    if (iterPath === undefined) return undefined;
    const around =
      iterPath
        .replace(/\[\d+\]/g, " ")
        .match(/\d+/g)
        ?.map(Number) ?? [];
    const owner = stepAt(place, plan, called)?.owner?.step.step_number;
    const ends =
      owner === undefined ? (place.workflowId ? iterPath.endsWith(">") : iterPath === "") : around.at(-1) === owner;
    const fits = ends && (around[0] === undefined || plan.steps.has(around[0]));
    return fits ? undefined : `Step ${place.stepNumber} never runs at the iterPath "${iterPath}"`;
  }

  const checks = {
    mocks: spec.mocks.map((mock) => {
      const { kind, forEach } = stepAt(mock, plan, called) ?? {};
      if (!kind) return absent(mock);
      if (kind.effect === "trigger") return "A trigger takes the case's input, not a mock";
      if (kind.effect === "parks") return "A Human Review takes a scripted answer under reviews, not a mock";
      if (mock.item !== undefined && !forEach) return `Step ${mock.stepNumber} has no forEach, so it has no item`;
      return mock.key && mock.key !== kind.key
        ? `Step ${mock.stepNumber} is ${kind.key}, not ${mock.key}`
        : misplaced(mock);
    }),
    reviews: spec.reviews.map(
      (review) =>
        absent(review) ??
        (kindAt(review)?.effect === "parks" ? misplaced(review) : `Step ${review.stepNumber} is no Human Review`),
    ),
    expectedRoute: spec.expectedRoute.map(({ branchId, ...place }) => {
      const found =
        branchId === undefined || stepAt(place, plan, called)?.step.branches?.some(({ id }) => id === branchId);
      return absent(place) ?? (found ? undefined : `Step ${place.stepNumber} has no branch "${branchId}"`);
    }),
    expectedWrites: spec.expectedWrites.map((place) => {
      const kind = kindAt(place);
      if (!kind) return absent(place);
      if (kind.effect !== "write") return `Step ${place.stepNumber} is ${kind.key}, which writes nothing`;
      return place.key && place.key !== kind.key
        ? `Step ${place.stepNumber} is ${kind.key}, not ${place.key}`
        : undefined;
    }),
  };
  for (const field of Object.keys(checks) as (keyof typeof checks)[])
    for (const [index, fault] of checks[field].entries()) if (fault) yield [field, `${field}[${index}]: ${fault}.`];
}
