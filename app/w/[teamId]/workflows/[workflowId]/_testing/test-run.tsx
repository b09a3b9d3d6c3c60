import { Play, Zap } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { Field, Select } from "@/app/_ui/field";
import { formatTime } from "@/app/_ui/time";
import { useAnswer } from "@/app/_ui/use-answer";
import { useWorkspace } from "@/app/_ui/workspace";
import type { Consent } from "../../../_runs/fresh-test";
import { KIND_LABELS, lookOf } from "../../../_runs/status";
import { useBuilder } from "../_builder/context";
import { useTesting } from "./context";
import { ExecutePrompt } from "./execute-prompt";
import { SampleEditor, useSample } from "./sample";
import { TestOutcome } from "./test-outcome";

const RUNS_OFFERED = 30;

function Source() {
  const { workflowId } = useBuilder();
  const { timeZone } = useWorkspace();
  const { replayed, setReplayed, test } = useTesting();
  const version = test.outcome?.run.executionId;
  const { result } = useAnswer("list_workflow_executions", { workflowId, limit: RUNS_OFFERED }, { version });
  const runs = result?.items.filter(({ kind }) => kind !== "step_test") ?? [];
  return (
    <Field label="Trigger data" hint={replayed && "The draft runs on exactly what started that run."}>
      <Select value={replayed} onChange={({ target }) => setReplayed(target.value)}>
        <option value="">A sample</option>
        {replayed && !runs.some(({ executionId }) => executionId === replayed) && (
          <option value={replayed}>An earlier run</option>
        )}
        {runs.length > 0 && (
          <optgroup
            label={result?.nextCursor ? "Replay a recent run (an older one, from its own page)" : "Replay a past run"}
          >
            {runs.map(({ executionId, startedAt, kind, status, resumesAt }) => (
              <option key={executionId} value={executionId}>
                {[formatTime(startedAt, "full", timeZone), KIND_LABELS[kind], lookOf({ status, resumesAt }).label].join(
                  " · ",
                )}
              </option>
            ))}
          </optgroup>
        )}
      </Select>
    </Field>
  );
}

export function TestRun() {
  const { workflowId, revision } = useBuilder();
  const { start, busy, isReal, replayed, alone } = useTesting();
  const previewing = busy && !isReal;
  const sample = useSample();
  const run = replayed ? { replayFromExecutionId: replayed } : sample.data && { mockTriggerData: sample.data };
  const go = (consent?: Consent) => run && start({ consent, run });
  return (
    <>
      <div className="space-y-2">
        <Source />
        {!replayed && <SampleEditor {...sample} />}
      </div>
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" busy={previewing} disabled={!run || (busy && isReal)} onClick={() => go()}>
          {!previewing && <Play />}
          Preview
        </Button>
        <ExecutePrompt
          trigger={
            <Button disabled={!run || busy}>
              <Zap />
              Run for real…
            </Button>
          }
          test={{ workflowId }}
          confirm="Run for real"
          version={revision}
          onConfirm={go}
        />
      </div>
      {alone === undefined && (
        <TestOutcome>A preview runs every step, and holds back what would be written.</TestOutcome>
      )}
    </>
  );
}

export function TestRunButton() {
  const { mayTest, select } = useBuilder();
  return (
    mayTest && (
      <Button size="sm" onClick={() => select(undefined, "test")}>
        <Play />
        Test run
      </Button>
    )
  );
}
