"use client";

import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import { Time } from "@/app/_ui/time";
import type { ResultOf } from "@/lib/operations/catalogue";

export function ScheduleState({ plan, mayArm }: { plan: ResultOf<"get_test_plan">; mayArm: boolean }) {
  const { id, name, schedule, armedBy, nextRunAt, scheduleNotice } = plan;
  if (!schedule) return null;
  if (armedBy)
    return (
      <Notice tone={scheduleNotice ? "warn" : "info"} title={`Its schedule is armed, and runs as ${armedBy.name}`}>
        {nextRunAt && (
          <p>
            The next run is on <Time value={nextRunAt} />.
          </p>
        )}
        {scheduleNotice && <p>{scheduleNotice}</p>}
      </Notice>
    );
  const arm = (
    <Confirm
      trigger={<Button size="sm">Arm</Button>}
      name="update_test_plan"
      input={{ test_plan_id: id, schedule }}
      title={`Arm “${name}”?`}
      description="It will run for real on its schedule, as you. Look first at what has changed in the plan, its suites and their cases."
      confirm="Arm schedule"
      success="Schedule armed"
    />
  );
  return (
    <Notice tone="warn" title="Its schedule is not armed" action={mayArm && arm}>
      {scheduleNotice}
    </Notice>
  );
}
