"use client";

import clsx from "clsx";
import { useWorkspace } from "./workspace";

const clock = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
const STYLES = {
  short: { ...clock, timeZoneName: "short" },
  full: { ...clock, year: "numeric", second: "2-digit", timeZoneName: "short" },
  day: { year: "numeric", month: "short", day: "numeric" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

type Style = keyof typeof STYLES;

// Making a formatter costs far more than using one, and a list shows many times.
const formatters = new Map<string, Intl.DateTimeFormat>();

export function formatTime(time: string, style: Style, timeZone: string) {
  const formatter =
    formatters.get(style + timeZone) ?? new Intl.DateTimeFormat("en-US", { ...STYLES[style], timeZone });
  formatters.set(style + timeZone, formatter);
  return formatter.format(new Date(time));
}

/** An ISO time in the workspace's zone. The server's and the browser's locale data may word it differently. */
export function Time({ value, style = "short" }: { value: string; style?: Style }) {
  const { timeZone } = useWorkspace();
  return (
    <time
      dateTime={value}
      title={formatTime(value, "full", timeZone)}
      className={clsx("tabular-nums", style !== "full" && "whitespace-nowrap")}
      suppressHydrationWarning
    >
      {formatTime(value, style, timeZone)}
    </time>
  );
}
