/** Whole numbers below a bound, the same on every run, so that a form always gives the same scenarios. */
export function seededRandom() {
  let state = 20_231;
  return (bound: number) => Math.floor(((state = (state * 48_271) % 0x7fffffff) / 0x7fffffff) * bound);
}
