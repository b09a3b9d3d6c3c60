const round = (value) => Number(value.toPrecision(3));

/**
 * Calls `work` from `clients` closed loops, `calls` times after a warm-up. Each call is given what `prepare` makes for
 * it, which only `perSecond` counts. Times are in ms.
 */
export async function measure(work, { calls = 40, clients = 1, warmUp = calls / 2, prepare = undefined } = {}) {
  async function phase(count) {
    const times = [];
    let started = 0;
    const loop = async () => {
      while (started++ < count) {
        const prepared = prepare && (await prepare());
        const began = performance.now();
        await work(prepared);
        times.push(performance.now() - began);
      }
    };
    await Promise.all(Array.from({ length: clients }, loop));
    return times.sort((a, b) => a - b);
  }
  await phase(warmUp);
  const began = performance.now();
  const times = await phase(calls);
  const at = (share) => round(times[Math.ceil(share * calls) - 1]);
  return { p50: at(0.5), p95: at(0.95), perSecond: round((calls * 1000) / (performance.now() - began)) };
}

export const ratio = (a, b) => `${round(a / b)}x`;
