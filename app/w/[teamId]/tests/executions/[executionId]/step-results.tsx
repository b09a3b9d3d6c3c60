import { JsonView } from "@/app/_ui/code";
import { formatDuration } from "@/app/_ui/format";
import { Section } from "@/app/_ui/page";
import { describeStep } from "@/lib/browser/describe";
import type { StepDetails } from "@/lib/browser/details";
import type { StepResult } from "@/lib/cases/types/kind";
import type { Json } from "@/lib/json";
import { StatusOf } from "../../_parts/status";

function Step({ stepNumber, name, status, durationMs, details }: StepResult) {
  const { performed, url, resolved, resolvedBy, replaced, request, response } = (details ?? {}) as StepDetails & {
    request?: Json;
    response?: Json;
  };
  return (
    <li className="space-y-1 px-3 py-2">
      <div className="flex items-start gap-3">
        <span className="min-w-4 text-muted tabular-nums">{stepNumber}</span>
        <div className="min-w-0 flex-1 wrap-anywhere">
          <p>{performed ?? name}</p>
          <div className="text-xs text-muted">
            {resolved && (
              <p>
                {resolvedBy === "model" ? "The model resolved it to" : "As recorded"}: {describeStep(resolved)}
              </p>
            )}
            {replaced && <p>In place of: {replaced}</p>}
            {url && <p>{url}</p>}
          </div>
        </div>
        <div className="text-right">
          <StatusOf status={status} />
          {status !== "skipped" && <p className="text-xs text-muted tabular-nums">{formatDuration(durationMs)}</p>}
        </div>
      </div>
      {request !== undefined && (
        <details open={status === "failed"}>
          <summary className="py-1 text-xs text-muted">Request and answer</summary>
          <div className="space-y-2">
            <JsonView label="Request" value={request} />
            {response !== undefined && <JsonView label="Answer" value={response} />}
          </div>
        </details>
      )}
    </li>
  );
}

export const StepResults = ({ steps }: { steps: StepResult[] }) => (
  <Section title="Steps">
    <ol className="divide-y rounded-lg border">
      {steps.map((step, index) => (
        <Step key={index} {...step} />
      ))}
    </ol>
  </Section>
);
