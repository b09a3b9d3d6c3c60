// A histogram is one large number with ten decimal digits for each bin, so PostgreSQL's own sum() merges histograms.
// Bin 0 holds up to 0.5 ms, and each later bin reaches 2^(1/4) times as far.
import { z } from "zod";

const DIGITS = 10;

const upperEdge = (bin: number) => 0.5 * 2 ** (bin / 4);

export const durationShape = {
  medianMs: z.number().nullable().describe("This and p95Ms are estimates, within 10%."),
  p95Ms: z.number().nullable(),
};

export function durationsIn(histograms: string[]) {
  const bins: number[] = [];
  for (const digits of histograms)
    for (let bin = 0, end = digits.length; end > 0; bin++, end -= DIGITS)
      bins[bin] = (bins[bin] ?? 0) + Number(digits.slice(Math.max(0, end - DIGITS), end));
  const total = bins.reduce((sum, count) => sum + count, 0);
  function quantile(share: number) {
    if (total === 0) return null;
    let left = Math.ceil(share * total);
    const bin = bins.findIndex((count) => (left -= count) <= 0);
    return bin === 0 ? 0 : +upperEdge(bin - 0.5).toPrecision(3);
  }
  return { medianMs: quantile(0.5), p95Ms: quantile(0.95) };
}
