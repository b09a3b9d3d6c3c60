// Their engines evaluate a condition from left to right. Where that meets a name with no value it fails, and then the
// whole condition is false: "a is 1 or b is 2" does not hold without an a, and nor does "not a".
import type { JsonObject } from "@/lib/json";
import { countComparison, type Notes } from "./comparison";

const partsIn = (when: JsonObject) => (when.all ?? when.any ?? (when.not && [when.not]) ?? []) as JsonObject[];

/** The condition that holds where theirs comes out true without failing. */
export function withoutFailing(whole: JsonObject, { needs, names }: Notes): JsonObject {
  const canFail = (when: JsonObject): boolean => needs.has(when) || partsIn(when).some(canFail);

  function comesOut(outcome: boolean, when: JsonObject): JsonObject {
    const need = needs.get(when);
    if (need || !canFail(when)) {
      countComparison(names);
      return outcome ? when : need ? { all: [need, { not: when }] } : { not: when };
    }
    const parts = partsIn(when);
    if (when.not) return comesOut(!outcome, when.not as JsonObject);
    if (outcome === "all" in when) return { all: parts.map((part) => comesOut(outcome, part)) };

    // One part settles it, but only if none before it has failed.
    const before = new Map<string, JsonObject>();
    const any = parts.map((part, index) => {
      const earlier = parts[index - 1];
      const passed = earlier && canFail(earlier) && (needs.get(earlier) ?? comesOut(!outcome, earlier));
      if (passed) before.set(JSON.stringify(passed), passed);
      countComparison(names, before.size);
      return before.size === 0 ? comesOut(outcome, part) : { all: [...before.values(), comesOut(outcome, part)] };
    });
    return { any };
  }
  const mayBeMisread = (when: JsonObject): boolean =>
    !needs.has(when) && (when.all ? partsIn(when).some(mayBeMisread) : canFail(when));
  return mayBeMisread(whole) ? comesOut(true, whole) : whole;
}
