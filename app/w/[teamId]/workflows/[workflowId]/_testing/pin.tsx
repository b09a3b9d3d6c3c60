import { Pin, PinOff } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { JsonView } from "@/app/_ui/code";
import { Notice } from "@/app/_ui/notice";
import type { Step } from "@/lib/engine/definition";
import { useBuilder } from "../_builder/context";
import { changeStep } from "../_builder/edits";

/** Makes tests use a step's last output in place of running it. */
export function PinnedOutput({ step }: { step: Step }) {
  const { stepOutputs, edit } = useBuilder();
  const last = stepOutputs[step.step_number];
  // Not a mutation, in which an output of null would mean "remove".
  const change = (changes: Partial<Step>) => edit((now) => changeStep(now, step.step_number, changes));
  if (step.outputPinned) {
    return (
      <div className="space-y-2">
        <Notice
          title="Its output is pinned"
          action={
            <Button size="sm" onClick={() => change({ outputPinned: undefined })}>
              <PinOff />
              Unpin
            </Button>
          }
        >
          Tests use this and do not run the step. Live runs and cases ignore it.
        </Notice>
        <JsonView label="Pinned output" value={step.testingData} />
      </div>
    );
  }
  return (
    last !== undefined && (
      <div className="flex items-center gap-3 border-t pt-4">
        <Button size="sm" onClick={() => change({ testingData: last, outputPinned: true })}>
          <Pin />
          Pin its last output
        </Button>
        <p className="text-xs text-muted">Tests then use it, and do not run the step.</p>
      </div>
    )
  );
}
