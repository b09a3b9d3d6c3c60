import { ChevronDown, FastForward, Play } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { Section } from "@/app/_ui/page";
import type { Step } from "@/lib/engine/definition";
import type { Consent } from "../../../_runs/fresh-test";
import { Timeline } from "../../../_runs/timeline";
import { useBuilder } from "../_builder/context";
import { useTesting } from "./context";
import { ExecutePrompt } from "./execute-prompt";
import { PinnedOutput } from "./pin";
import { triggerOf, useSample } from "./sample";
import { TestOutcome } from "./test-outcome";
import { TestRun } from "./test-run";

function InLastRun({ stepNumber }: { stepNumber: number }) {
  const { outcome } = useTesting().test;
  const attempts = outcome?.explored.timeline.attempts.filter(
    (made) => made.stepNumber === stepNumber && !made.workflowId,
  );
  if (!outcome || !attempts?.length) return <p className="text-muted">{ABOUT}</p>;
  return (
    <Section title="In the last test run">
      <Timeline executionId={outcome.run.executionId} attempts={attempts} />
    </Section>
  );
}

const ABOUT =
  "Runs this step alone, as a preview. It reads the earlier steps’ pins or latest outputs, and invented data where they have none.";

function StepTest({ step }: { step: Step }) {
  const builder = useBuilder();
  const { start, busy, isReal, alone, typedSample } = useTesting();
  const [asking, setAsking] = useState<"alone" | "onwards">();
  const { data } = useSample();
  const previewing = busy && !isReal;
  const number = step.step_number;
  const trigger = triggerOf(builder)?.step_number ?? 0;
  const typed = typedSample === undefined ? undefined : data;

  // Invented data is never sent for real from here, where nobody has seen it.
  function testAlone(consent?: Consent) {
    const mockInputs = typed && { [trigger]: typed };
    start({ consent, alone: { step: number, mockInputs, allowSyntheticInputs: !consent } });
  }
  function runOnwards(consent?: Consent) {
    const invented = !consent && builder.stepOutputs[trigger] === undefined ? data : undefined;
    start({ consent, run: { startFromStep: number, mockTriggerData: typed ?? invented } });
    builder.select(undefined, "test");
  }

  return (
    <>
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" busy={previewing} disabled={busy && isReal} onClick={() => testAlone()}>
          {!previewing && <Play />}
          Test step
        </Button>
        <Button disabled={busy} onClick={() => runOnwards()}>
          <FastForward />
          Run from here
        </Button>
        <Menu
          align="end"
          trigger={
            <Button disabled={busy}>
              For real
              <ChevronDown />
            </Button>
          }
        >
          <MenuItem onSelect={() => setAsking("alone")}>Test this step for real…</MenuItem>
          <MenuItem onSelect={() => setAsking("onwards")}>Run from here for real…</MenuItem>
        </Menu>
      </div>
      <ExecutePrompt
        open={asking !== undefined}
        onOpenChange={() => setAsking(undefined)}
        test={{ workflowId: builder.workflowId, step: number, alone: asking === "alone" }}
        confirm="Run for real"
        version={builder.revision}
        onConfirm={asking === "alone" ? testAlone : runOnwards}
      />
      {alone === number ? <TestOutcome>{ABOUT}</TestOutcome> : <InLastRun stepNumber={number} />}
      <PinnedOutput step={step} />
    </>
  );
}

/** To test the trigger is to run the workflow from it. */
export function TestStep() {
  const builder = useBuilder();
  const { selected } = builder;
  return selected && selected !== triggerOf(builder) ? <StepTest step={selected} /> : <TestRun />;
}
