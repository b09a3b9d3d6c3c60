"use client";

import { useState } from "react";
import { Badge } from "@/app/_ui/badge";
import { Confirm } from "@/app/_ui/dialog";
import { Switch } from "@/app/_ui/field";

const TURNING = {
  on: "Connections that may test will be able to run workflows for real: sending requests and messages, and spending credits.",
  off: "Connections will only be able to preview. Their real runs in flight make no further call.",
};

export function BillableRuns({ on }: { on: boolean }) {
  const [asking, setAsking] = useState(false);
  const turn = on ? "off" : "on";
  return (
    <div className="flex items-center justify-between gap-6 p-4">
      <div>
        <p className="flex items-center gap-2 font-medium">
          Billable runs <Badge tone={on ? "good" : "neutral"}>{on ? "On" : "Off"}</Badge>
        </p>
        <p className="mt-0.5 text-muted">
          {on
            ? "Connections can run workflows for real, within the limits below."
            : "Connections can only preview. They write nothing and spend no credits."}
        </p>
      </div>
      <Switch aria-label="Billable runs" checked={on} onChange={() => setAsking(true)} />
      <Confirm
        open={asking}
        onOpenChange={setAsking}
        name="update_safeguards"
        input={{ billableRuns: !on }}
        title={`Turn Billable runs ${turn}?`}
        description={TURNING[turn]}
        confirm={`Turn ${turn}`}
        success={`Billable runs are ${turn}`}
      />
    </div>
  );
}
