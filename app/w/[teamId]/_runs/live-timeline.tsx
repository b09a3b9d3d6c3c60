import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import { Badge, TONES } from "@/app/_ui/badge";
import { CodeBlock } from "@/app/_ui/code";
import { count, formatDuration } from "@/app/_ui/format";
import { Card } from "@/app/_ui/page";
import { ATTEMPT_STATUSES } from "./status";
import { StepName } from "./step-name";
import type { WatchedStep } from "./use-run-stream";

const MOST_SHOWN = 50;

function Row({ step }: { step: WatchedStep }) {
  const { label, tone, icon } = ATTEMPT_STATUSES[step.status];
  const running = step.status === "running";
  const Icon = running ? LoaderCircle : icon;
  return (
    <li className="space-y-2 px-4 py-2.5">
      <div className="flex items-center gap-2.5">
        <Icon
          role="img"
          aria-label={label}
          className={clsx("size-4 shrink-0", TONES[tone].text, running && "animate-spin")}
        />
        <StepName attempt={step} />
        {step.previewed && <Badge tone="info">Held back</Badge>}
        <span className="ml-auto text-xs whitespace-nowrap text-muted tabular-nums">
          {!running && formatDuration(step.durationMs)}
        </span>
      </div>
      {step.logs.length > 0 && <CodeBlock label="Logs" text={step.logs.join("\n")} />}
      {step.text && <p className="pl-6.5 whitespace-pre-wrap wrap-anywhere">{step.text}</p>}
    </li>
  );
}

/** A run in flight: its latest steps, with what they print and what a model says. */
export function LiveTimeline({ steps }: { steps: WatchedStep[] }) {
  const earlier = steps.length - MOST_SHOWN;
  return (
    <Card>
      <ol aria-label="Steps so far" className="divide-y">
        {steps.length === 0 && <li className="px-4 py-2.5 text-muted">Starting…</li>}
        {earlier > 0 && <li className="px-4 py-2.5 text-muted">{count(earlier, "earlier step")}</li>}
        {steps.slice(-MOST_SHOWN).map((step) => (
          <Row key={step.id} step={step} />
        ))}
      </ol>
    </Card>
  );
}
