import clsx from "clsx";
import { CircleCheck, CircleDashed, CircleDot, CircleX, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export const TONES = {
  neutral: { text: "text-muted", fill: "bg-hover", icon: CircleDashed },
  good: { text: "text-good", fill: "bg-good-soft", icon: CircleCheck },
  bad: { text: "text-bad", fill: "bg-bad-soft", icon: CircleX },
  warn: { text: "text-warn", fill: "bg-warn-soft", icon: TriangleAlert },
  info: { text: "text-info", fill: "bg-info-soft", icon: CircleDot },
};

export type Tone = keyof typeof TONES;

interface Props {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = "neutral", icon: Icon, children }: Props) {
  const shape = "inline-flex h-5 shrink-0 items-center gap-1 rounded-md px-1.5 text-xs font-medium whitespace-nowrap";
  return (
    <span className={clsx(shape, TONES[tone].text, TONES[tone].fill)}>
      {Icon && <Icon className="size-3" />}
      {children}
    </span>
  );
}

/** A shape and a word, so that colour is never the only sign. */
export function Status({ tone = "neutral", icon: Icon = TONES[tone].icon, children }: Props) {
  return (
    <span className="inline-flex items-center gap-1.5 align-top whitespace-nowrap">
      <Icon className={clsx("size-4 shrink-0", TONES[tone].text)} />
      {children}
    </span>
  );
}
