"use client";

import { useRouter } from "next/navigation";
import { useMemo } from "react";
import { Notice, RefusalNotice } from "@/app/_ui/notice";
import { Section } from "@/app/_ui/page";
import type { Step } from "@/lib/engine/definition";
import { statusesOf } from "../../_graph/step-status";
import { WorkflowGraph } from "../../_graph/workflow-graph";
import { LiveTimeline } from "../../_runs/live-timeline";
import { useRunStream } from "../../_runs/use-run-stream";

interface Props {
  executionId: string;
  steps: Step[];
  titles: Record<string, string>;
}

export function LiveRun({ executionId, ...graph }: Props) {
  const router = useRouter();
  const { steps, error } = useRunStream(executionId, () => router.refresh());
  const statuses = useMemo(() => statusesOf(steps), [steps]);
  return (
    <>
      <Notice role="status" title="This run is in flight">
        Its steps appear as they run.
      </Notice>
      <RefusalNotice error={error} />
      <Section title="Timeline">
        <div className="grid items-start gap-3 lg:auto-cols-fr lg:grid-flow-col">
          {graph.steps.length > 0 && <WorkflowGraph label="The run’s path" statuses={statuses} {...graph} />}
          <LiveTimeline steps={steps} />
        </div>
      </Section>
    </>
  );
}
