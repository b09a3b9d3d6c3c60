"use client";

import clsx from "clsx";
import { ChevronRight, Split } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge, TONES } from "@/app/_ui/badge";
import { CodeBlock, JsonView } from "@/app/_ui/code";
import { formatDuration } from "@/app/_ui/format";
import { Hint } from "@/app/_ui/hint";
import { Notice } from "@/app/_ui/notice";
import type { ShownAttempt } from "@/lib/operations/runs/fit-attempts";
import { ATTEMPT_STATUSES } from "./status";
import { placeOf, StepName } from "./step-name";
import { type AttemptProps, WholeAttempt } from "./whole-attempt";

function Details({
  attempt: { error, routing, input, output, outputOmitted, logs, status, unverified },
}: {
  attempt: ShownAttempt;
}) {
  const next = routing?.nextStepNumbers ?? [];
  return (
    <>
      {error && (
        <Notice tone="bad" title={error.message}>
          {error.hint && <Hint text={error.hint} />}
        </Notice>
      )}
      {routing && (
        <p className="text-muted">
          {routing.matchedBranchNames.length > 0 && `Matched ${routing.matchedBranchNames.join(", ")}. `}
          {next.length > 0 ? `Went on to step ${next.join(" and step ")}.` : "No step followed."}
        </p>
      )}
      {(unverified || routing?.unverified) && (
        <p className="text-muted">Unverified: nothing was sent, so a placeholder stands in for the real answer.</p>
      )}
      <div className="grid gap-3 empty:hidden @xl:auto-cols-fr @xl:grid-flow-col">
        {input !== undefined && <JsonView label="Input" value={input} />}
        {!outputOmitted && (status === "succeeded" || output !== null) && <JsonView label="Output" value={output} />}
      </div>
      {logs && <CodeBlock label="Logs" text={logs.join("\n")} />}
    </>
  );
}

interface Props extends AttemptProps {
  kind?: string;
  /** The stretch of the run that the timeline covers. */
  span: { from: number; ms: number };
  startsOpen: boolean;
  /** What can be done with the attempt, under its details. */
  children?: ReactNode;
}

const MOST_INDENTS = 3;

/** The details are drawn only once the row is open. */
export function AttemptRow({ executionId, attempt, kind, span, startsOpen, children }: Props) {
  const [open, setOpen] = useState(startsOpen);
  const depth = Math.min(placeOf(attempt.iterPath).length, MOST_INDENTS);
  const { label, tone, icon: Icon } = ATTEMPT_STATUSES[attempt.status];
  const share = (ms: number) => `${(100 * ms) / span.ms}%`;
  return (
    <li>
      <button
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex min-h-10 w-full items-center gap-2.5 px-4 py-2 text-left -outline-offset-2 hover:bg-subtle"
      >
        <Icon
          role="img"
          aria-label={label}
          style={{ marginLeft: `${depth}rem` }}
          className={clsx("size-4 shrink-0", TONES[tone].text)}
        />
        <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1">
          <StepName attempt={attempt} />
          {attempt.previewed && <Badge tone="info">Held back</Badge>}
          {attempt.pinned && <Badge>Pinned</Badge>}
          {attempt.mocked && <Badge>Mocked</Badge>}
          {attempt.routing?.matchedBranchNames.slice(0, 3).map((branch, index) => (
            <Badge key={index} icon={Split}>
              <span className="max-w-40 truncate">{branch}</span>
            </Badge>
          ))}
        </span>
        <span className="text-xs text-muted @max-xl:hidden">{kind}</span>
        <span className="ml-2 flex h-1.5 w-24 shrink-0 rounded-full bg-hover @max-xl:hidden">
          <span style={{ width: share(attempt.startedMs - span.from) }} />
          <span
            className={clsx("min-w-1.5 rounded-full", tone === "bad" ? "bg-chart-bad" : "bg-chart-good")}
            style={{ width: share(attempt.durationMs) }}
          />
        </span>
        <span className="min-w-12 text-right text-xs whitespace-nowrap text-muted tabular-nums">
          {formatDuration(attempt.durationMs)}
        </span>
        <ChevronRight className={clsx("size-4 shrink-0 text-muted transition-transform", open && "rotate-90")} />
      </button>
      {open && (
        <div className="space-y-3 px-4 pt-1 pb-4 @xl:pl-10.5">
          <WholeAttempt executionId={executionId} attempt={attempt}>
            {(whole) => <Details attempt={whole} />}
          </WholeAttempt>
          {children}
        </div>
      )}
    </li>
  );
}
