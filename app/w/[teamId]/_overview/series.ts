import type { ResultOf } from "@/lib/operations/catalogue";

export type Bucket = ResultOf<"get_run_counts">["buckets"][number];

export const ENDINGS = ["succeeded", "failed", "timeout", "cancelled"] as const;
export type Ending = (typeof ENDINGS)[number];

export const total = (buckets: Bucket[], ending: Ending) => buckets.reduce((sum, bucket) => sum + bucket[ending], 0);

/** A cancelled run says nothing about its workflow, so it counts neither way. Null where no run does. */
export function successRate(buckets: Bucket[]) {
  const succeeded = total(buckets, "succeeded");
  const judged = succeeded + total(buckets, "failed") + total(buckets, "timeout");
  return judged > 0 ? (100 * succeeded) / judged : null;
}

/** Rounding never turns a rate with a failure in it into 100%. */
export const formatRate = (rate: number) => `${rate < 100 ? Math.min(99.9, +rate.toFixed(1)) : 100}%`;
