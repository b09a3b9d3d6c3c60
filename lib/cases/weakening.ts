import { stringify } from "safe-stable-stringify";
import type { Json } from "@/lib/json";
import { matches } from "./compare";
import { ASSERTION_MODES, type CaseSpec } from "./spec";

const lost = <Item>(before: Item[], after: Item[]) => {
  const kept = new Set(after.map((item) => stringify(item)));
  return before.some((item) => !kept.has(stringify(item)));
};

export const differ = (a: unknown, b: unknown) => stringify(a) !== stringify(b);

/**
 * How the edited case could pass where the old one would not, in words that hold none of its data. Only an edit that
 * adds to what is asserted gives no reason: any other may be a case bent to fit a fault.
 */
export function weakeningsOf(before: CaseSpec, after: CaseSpec): string[] {
  const [was, is] = [before.assertionMode, after.assertionMode];
  const compares = was !== "none" && is !== "none";
  const changed = (field: keyof CaseSpec) => differ(before[field], after[field]);
  const reasons = {
    [`assertion mode lowered from ${was} to ${is}`]: ASSERTION_MODES.indexOf(is) < ASSERTION_MODES.indexOf(was),
    "expected output changed":
      compares && !matches(before.expectedOutput, after.expectedOutput, { exact: was === "exact" }),
    "more paths ignored": compares && lost(after.ignorePaths, before.ignorePaths),
    "expected response changed":
      before.expectedResponse !== null && !matches(before.expectedResponse as Json, after.expectedResponse as Json),
    "expected failure changed": !matches(before.expectedFailure as Json, after.expectedFailure as Json),
    "route assertions removed or changed": lost(before.expectedRoute, after.expectedRoute),
    "write assertions removed or changed": lost(before.expectedWrites, after.expectedWrites),
    "input changed": changed("input") || changed("now"),
    "mocks changed": changed("mocks"),
    "scripted answers changed": changed("reviews"),
    "no longer executes": before.writeMode === "execute" && after.writeMode === "preview",
  };
  return Object.keys(reasons).filter((reason) => reasons[reason]);
}
