import clsx from "clsx";
import { formatNumber } from "./format";

/** How much of a limit is used. Say the numbers in words beside it. */
export function Meter({ label, value, max }: { label: string; value: number; max: number }) {
  const share = max > 0 ? Math.min(1, value / max) : 1;
  return (
    <div
      role="meter"
      aria-label={label}
      aria-valuenow={Math.round(share * 100)}
      aria-valuetext={`${formatNumber(value)} of ${formatNumber(max)}`}
      className="h-1.5 overflow-hidden rounded-full bg-hover"
    >
      <div
        className={clsx("h-full rounded-full", share >= 1 ? "bg-bad" : share >= 0.8 ? "bg-warn" : "bg-accent")}
        style={{ width: value > 0 ? `max(0.375rem, ${share * 100}%)` : `${share * 100}%` }}
      />
    </div>
  );
}
