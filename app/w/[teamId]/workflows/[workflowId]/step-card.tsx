import { ArrowRight, Split } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { Code } from "@/app/_ui/code";
import { Values, valuesOf } from "@/app/_ui/values";
import type { Step } from "@/lib/engine/definition";
import { conditionText } from "./condition-text";

type Names = Map<number, string>;

function LeadsTo({ next = [], names }: { next?: number[]; names: Names }) {
  return (
    <span className="inline-flex min-w-0 flex-wrap items-center gap-x-2 text-muted">
      <ArrowRight role="img" aria-label="then" className="size-3.5" />
      {next.length === 0 && "Stop"}
      {next.map((stepNumber) => (
        <a key={stepNumber} href={`#step-${stepNumber}`} className="link py-0.5 wrap-anywhere">
          {stepNumber}. {names.get(stepNumber)}
        </a>
      ))}
    </span>
  );
}

export function StepCard({ step, kind, names }: { step: Step; kind: string; names: Names }) {
  const { step_number: number, forEach, saveAs, retry, timeoutSeconds, branches, next } = step;
  const params = valuesOf({ ...(forEach && { forEach }), ...step.params, ...(saveAs && { saveAs }) });
  return (
    <li id={`step-${number}`} className="flex gap-3 p-4 target:bg-subtle">
      <span className="grid h-6 min-w-6 shrink-0 place-items-center rounded-md border border-edge px-1 text-xs font-medium text-muted tabular-nums">
        {number}
      </span>
      <div className="min-w-0 flex-1 space-y-2">
        <div className="flex min-h-6 flex-wrap items-center gap-x-2 gap-y-1">
          <h3 className="font-medium wrap-anywhere">{step.name}</h3>
          <span className="text-xs text-muted">{kind}</span>
          {retry && <Badge>Up to {retry.attempts} tries</Badge>}
          {timeoutSeconds && <Badge>{timeoutSeconds} s limit</Badge>}
          {step.onError === "continue" && <Badge>Goes on after an error</Badge>}
          {step.outputPinned && <Badge tone="info">Output pinned</Badge>}
        </div>
        {params.length > 0 && (
          <div className="rounded-lg bg-subtle px-3 py-2">
            <Values values={params} />
          </div>
        )}
        {branches?.map((branch) => (
          <div key={branch.id} className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <Badge icon={Split}>
              <span className="max-w-48 truncate">{branch.name ?? branch.id}</span>
            </Badge>
            {branch.when ? (
              <Code>{conditionText(branch.when)}</Code>
            ) : (
              step.key.startsWith("flow/") && <span className="text-muted">Otherwise</span>
            )}
            <LeadsTo next={branch.next} names={names} />
          </div>
        ))}
        {next && next.length > 0 && <LeadsTo next={next} names={names} />}
      </div>
    </li>
  );
}
