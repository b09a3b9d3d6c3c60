import type { Json } from "@/lib/json";
import type { Attempt } from "../trace";
import type { Context } from "./context";
import { noteDoubt } from "./observe";

const NOWHERE: readonly number[] = [];

/** The steps that this one leads to. A routing step's choice goes on its record. */
export function routeOn(context: Context, record: Attempt, output: Json): readonly number[] {
  const { step, kind } = context.planned;
  if (!kind.route) return step.next ?? NOWHERE;

  const route = kind.route(output);
  const chosen = new Set(route.branchIds);
  const branches = step.branches?.filter(({ id }) => chosen.has(id)) ?? [];
  const next = new Set<number>();
  for (const branch of branches) for (const stepNumber of branch.next ?? NOWHERE) next.add(stepNumber);
  if (route.next) for (const stepNumber of step.next ?? NOWHERE) next.add(stepNumber);

  record.routing = {
    matchedBranchIds: branches.map(({ id }) => id),
    matchedBranchNames: branches.map(({ id, name }) => name ?? id),
    nextStepNumbers: [...next],
  };
  if (context.scope.unverified) {
    record.routing.unverified = true;
    noteDoubt(context, "chose its route on a placeholder");
    context.warn("ROUTE_UNVERIFIED", "The route was decided on a placeholder, so a real run may take another.");
  }
  return record.routing.nextStepNumbers;
}
