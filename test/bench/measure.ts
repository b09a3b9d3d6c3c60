const round = (value) => Number(value.toPrecision(3));

/** Calls `work` from `clients` closed loops, `calls` times after a warm-up of half as many. Times are in ms. */
export async function measure(work, { calls = 40, clients = 1 } = {}) {
  async function phase(count) {
    const times = [];
    let started = 0;
    const loop = async () => {
      while (started++ < count) {
        const began = performance.now();
        await work();
        times.push(performance.now() - began);
      }
    };
    await Promise.all(Array.from({ length: clients }, loop));
    return times.sort((a, b) => a - b);
  }
  await phase(calls / 2);
  const began = performance.now();
  const times = await phase(calls);
  const at = (share) => round(times[Math.ceil(share * calls) - 1]);
  return { p50: at(0.5), p95: at(0.95), perSecond: round((calls * 1000) / (performance.now() - began)) };
}

export const ratio = (a, b) => `${round(a / b)}x`;
