import { z } from "zod";
import type { StepKind } from "@/lib/engine/kind";
import { member } from "@/lib/engine/values";

/** What flow/conditions and flow/switch share. They differ in how many branches may be taken. */
export const branching = (most: number) =>
  ({
    effect: "none",
    params: z.strictObject({}),
    branches: "conditional",
    outputDescription: "{matched}: the IDs of the branches that were taken.",
    prepare(_params, compiler, { branches = [] }) {
      const tests = branches.flatMap(({ id, when }) => (when ? [{ id, holds: compiler.condition(when) }] : []));
      const fallback = branches.filter(({ when }) => !when).map(({ id }) => id);
      return ({ scope }) => {
        const matched: string[] = [];
        for (const { id, holds } of tests) if (matched.length < most && holds(scope)) matched.push(id);
        return { matched: matched.length > 0 ? matched : fallback };
      };
    },
    route(output) {
      const matched = member(output, "matched");
      return { branchIds: Array.isArray(matched) ? matched.filter((id) => typeof id === "string") : [], next: true };
    },
  }) satisfies Partial<StepKind>;
