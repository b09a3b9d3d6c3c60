"use client";

import { formatNumber } from "@/app/_ui/format";
import { useTrends } from "../_sections/context";
import { Counted } from "./cells";

/** Only an admin can open the log behind them. */
export function Refusals({ value, href }: { value: number; href: string }) {
  return useTrends().mayAdminister ? <Counted value={value} href={href} /> : formatNumber(value);
}
