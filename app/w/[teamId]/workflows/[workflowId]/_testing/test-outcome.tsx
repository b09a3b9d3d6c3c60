import Link from "next/link";
import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "@/app/_ui/button";
import { formatDuration } from "@/app/_ui/format";
import { RefusalNotice } from "@/app/_ui/notice";
import { Section } from "@/app/_ui/page";
import { pagesOf } from "@/lib/links";
import { hasEnded } from "@/lib/runs/status";
import { Findings } from "../../../_runs/findings";
import { HeldWrites } from "../../../_runs/held-writes";
import { LiveTimeline } from "../../../_runs/live-timeline";
import { Result } from "../../../_runs/result";
import { ModeBadge, StatusOf } from "../../../_runs/status";
import { namesOf } from "../../../_runs/step-name";
import { Timeline } from "../../../_runs/timeline";
import { useBuilder } from "../_builder/context";
import { useTesting } from "./context";
import type { Outcome } from "./use-test";

const SOURCES = { mock: "the sample", history: "an earlier run", sample: "its pin or sample", synthetic: "invented" };

/** The API's own hint names its arguments. */
const NO_INPUTS =
  "Run the earlier steps first, or pin an output on each. A real test takes no data from a preview, and invents none.";

function Details({ run, explored: { writes, timeline } }: Outcome) {
  const { teamId, definition, revision } = useBuilder();
  const { inputs } = useTesting();
  const nameOf = namesOf(definition.steps);
  const { executionId } = run;
  const isWhole = run.kind !== "step_test";
  const attempts = isWhole ? timeline.attempts : timeline.attempts.filter(({ previewed }) => !previewed);
  const steps = attempts.length > 0 && <Timeline executionId={executionId} attempts={attempts} />;
  return (
    <>
      {run.revision !== revision && <p className="text-xs text-muted">The workflow has changed since this test.</p>}
      <Findings teamId={teamId} run={run} nameOf={nameOf} />
      {inputs.length > 0 && (
        <p className="text-xs text-muted">
          It read {inputs.map(({ stepNumber, source }) => `“${nameOf(stepNumber)}” (${SOURCES[source]})`).join(", ")}.
        </p>
      )}
      {run.writeMode === "preview" && (isWhole || writes.total > 0) && (
        <HeldWrites key={executionId} run={run} writes={writes} />
      )}
      {isWhole && steps ? (
        <Section title="Steps" description={timeline.next !== null && "The run’s own page has the rest."}>
          {steps}
        </Section>
      ) : (
        steps
      )}
      {isWhole && <Result run={run} />}
    </>
  );
}

/** The builder's last test, as it happens. `children` stand in before the first. */
export function TestOutcome({ children }: { children: ReactNode }) {
  const { teamId } = useBuilder();
  const { test, busy, isReal } = useTesting();
  const { executionId, outcome } = test;
  const error = test.error?.code === "TEST_INPUTS_MISSING" ? { ...test.error, hint: NO_INPUTS } : test.error;
  const head = useRef<HTMLDivElement>(null);
  useEffect(() => void head.current?.scrollIntoView({ block: "nearest" }), [executionId]);
  if (!executionId) return error ? <RefusalNotice error={error} /> : !busy && <p className="text-muted">{children}</p>;
  const run = outcome?.run;
  return (
    <section aria-label="Test result" className="space-y-4 border-t pt-4">
      <div ref={head} className="flex min-h-7 scroll-mb-72 flex-wrap items-center gap-x-2.5 gap-y-1">
        <p role="status" className="font-medium">
          <StatusOf status={run?.status ?? "running"} />
        </p>
        <ModeBadge mode={isReal ? "execute" : "preview"} />
        <span className="flex-1 text-xs text-muted">{run?.durationMs != null && formatDuration(run.durationMs)}</span>
        {!(run && hasEnded(run.status)) && (
          <Button size="sm" onClick={test.cancel}>
            Cancel
          </Button>
        )}
        <Link href={pagesOf(teamId).run(executionId)} prefetch={false} className="link py-1 text-xs">
          Open the run
        </Link>
      </div>
      <RefusalNotice error={error} />
      {outcome ? <Details {...outcome} /> : <LiveTimeline steps={test.steps} />}
    </section>
  );
}
