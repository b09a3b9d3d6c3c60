import type { Attempt } from "@/lib/engine/trace";

/** Names a step, or one of its branches. A step of a called workflow has that workflow's ID in front. */
export const placeOf = (place: { stepNumber: number; workflowId?: string; branchId?: string }) =>
  `${place.workflowId ? `${place.workflowId.toLowerCase()}>` : ""}${place.stepNumber}${place.branchId === undefined ? "" : `:${place.branchId}`}`;

/** The places that a run got to: for real, or only with a preview, a mock or a placeholder standing in. */
export interface Reach {
  reached: string[];
  simulated: string[];
}

export function reachOf(attempts: Attempt[]): Reach {
  const [reached, simulated] = [new Set<string>(), new Set<string>()];
  for (const { stepNumber, workflowId, routing, previewed, mocked, unverified } of attempts) {
    const places = previewed || mocked || unverified ? simulated : reached;
    places.add(placeOf({ stepNumber, workflowId }));
    for (const branchId of routing?.matchedBranchIds ?? []) places.add(placeOf({ stepNumber, workflowId, branchId }));
  }
  return { reached: [...reached], simulated: [...simulated].filter((place) => !reached.has(place)) };
}
