"use client";

import { CircleStop, RotateCw } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { count } from "@/app/_ui/format";
import type { Execution } from "../../_parts/status";
import { useOpenExecution } from "../../_parts/use-open-execution";

export function Controls({ execution }: { execution: Execution }) {
  const { id, endTime, totalCount, failedCount, abortedCount } = execution;
  const afterwards = useOpenExecution();
  if (!endTime)
    return (
      <Confirm
        trigger={
          <Button>
            <CircleStop />
            Stop
          </Button>
        }
        name="stop_test_plan_execution"
        input={{ execution_id: id }}
        title="Stop this execution?"
        description="Every case that has not ended counts as stopped. What was already sent stays sent."
        confirm="Stop execution"
        danger
      />
    );
  const rerun = (label: string, cases: number, onlyFailed: boolean) => (
    <Confirm
      trigger={
        <Button>
          <RotateCw />
          {label}
        </Button>
      }
      name="rerun_test_plan"
      input={{ execution_id: id, onlyFailed }}
      title={`Run ${count(cases, "case")} again?`}
      description="Each runs as it stands now, with this execution's targets and settings. What acted for real does so again."
      confirm="Run again"
      {...afterwards}
    />
  );
  return (
    <>
      {failedCount + abortedCount > 0 && rerun("Rerun failed", failedCount + abortedCount, true)}
      {rerun("Rerun", totalCount, false)}
    </>
  );
}
