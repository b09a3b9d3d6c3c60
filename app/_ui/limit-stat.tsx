import { formatNumber } from "./format";
import { Meter } from "./meter";
import { Stat } from "./stat";

export function LimitStat({ label, value, max, href }: { label: string; value: number; max: number; href?: string }) {
  return (
    <Stat label={label} value={formatNumber(value)} of={formatNumber(max)} href={href}>
      <Meter label={label} value={value} max={max} />
    </Stat>
  );
}
