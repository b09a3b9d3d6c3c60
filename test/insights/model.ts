// The answers worked out the slow way, from a list of results in the order that they were stored.
const FAILING = ["failed", "errored"];
export const isFailure = ({ outcome }) => [...FAILING, "incomplete"].includes(outcome);
const isDecisive = ({ outcome }) => outcome === "passed" || FAILING.includes(outcome);

export const nameOf = ({ source, suite, name, browser }) => [source, suite, name, browser].join("/");

export const groupBy = (items, keyOf) =>
  items.reduce((groups, item) => groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]), new Map());

/** Oldest first, each with `retried` and `flipped`. */
export function judged(stored) {
  const last = new Map();
  return stored
    .toSorted((a, b) => a.ranAt - b.ranAt)
    .map((result) => {
      const [key, passed] = [`${nameOf(result)}@${result.commit}`, result.outcome === "passed"];
      const retried = passed && result.flaky;
      if (!result.commit || !isDecisive(result)) return { ...result, retried, flipped: false };
      const flipped = !retried && last.get(key) === !passed;
      last.set(key, passed);
      return { ...result, retried, flipped };
    });
}

export function countsOf(results) {
  const count = (is) => results.filter(is).length;
  const outcomes = ["passed", "failed", "errored", "incomplete", "skipped", "notAsserted"];
  const counts = Object.fromEntries(outcomes.map((name) => [name, count(({ outcome }) => outcome === name)]));
  const rated = counts.passed + count(isFailure);
  return {
    ...counts,
    flaky: count((one) => one.retried || one.flipped),
    passRate: rated ? counts.passed / rated : null,
  };
}

/** Of one test's results on one line. */
export function spellsOf(results) {
  const spells = [];
  for (const [time, together] of groupBy(results.filter(isDecisive), ({ ranAt }) => ranAt.toISOString())) {
    const [isFailing, open] = [together.some(isFailure), spells.at(-1)?.fixedAt === null];
    if (isFailing && !open) spells.push({ failingSince: time, fixedAt: null });
    if (!isFailing && open) spells.at(-1).fixedAt = time;
  }
  return spells;
}

export function quantileOf(results, share) {
  const times = results
    .filter((one) => one.outcome !== "skipped" && one.durationMs !== null)
    .map((one) => one.durationMs);
  return times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1] ?? null;
}
