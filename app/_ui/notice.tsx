import clsx from "clsx";
import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { type Tone, TONES } from "./badge";
import { Hint } from "./hint";

interface Props {
  tone?: Tone;
  title: ReactNode;
  children?: ReactNode;
  action?: ReactNode;
  role?: "alert" | "status";
}

export function Notice({ tone = "info", title, children, action, role }: Props) {
  const Icon = tone === "info" || tone === "neutral" ? Info : TONES[tone].icon;
  return (
    <div
      role={role}
      className={clsx(
        "flex gap-2.5 rounded-lg px-3.5 py-3",
        action && !children ? "items-center" : "items-start",
        TONES[tone].fill,
      )}
    >
      <Icon className={clsx("my-0.5 size-4 shrink-0", TONES[tone].text)} />
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
        <p className="font-medium">{title}</p>
        {children && <div className="space-y-1 text-ink/80">{children}</div>}
      </div>
      {action}
    </div>
  );
}

export function RefusalNotice({ error }: { error: { message: string; hint?: string } | null | undefined }) {
  return (
    error && (
      <Notice tone="bad" role="alert" title={error.message}>
        {error.hint && <Hint text={error.hint} />}
      </Notice>
    )
  );
}

/** What came of testing the connection to an outside service. */
export function TestOutcome({ ok, message, hint }: { ok: boolean; message: string; hint?: string | null }) {
  return (
    <Notice tone={ok ? "good" : "bad"} title={ok ? "It works" : "It does not work"}>
      <p>{message}</p>
      {hint && <Hint text={hint} />}
    </Notice>
  );
}
