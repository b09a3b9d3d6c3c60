"use client";

import { Play } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { Facts } from "@/app/_ui/page";
import type { ResultOf } from "@/lib/operations/catalogue";
import { useOpenExecution } from "../_parts/use-open-execution";

export function RunPlan({ plan, inRow }: { plan: ResultOf<"get_test_plans">["items"][number]; inRow?: boolean }) {
  const { id, name, baseUrl, devices } = plan;
  const trigger = (
    <Button {...(inRow ? { size: "sm", "aria-label": `Run ${name}` } : { variant: "primary" })}>
      <Play />
      Run
    </Button>
  );
  return (
    <Confirm
      trigger={trigger}
      name="execute_test_plan"
      input={{ test_plan_id: id }}
      title={`Run “${name}”?`}
      description="It runs as it was last saved. Browser and API cases act for real, and so do workflow cases that are set to execute."
      confirm="Run plan"
      {...useOpenExecution()}
    >
      <Facts
        className="wrap-anywhere"
        facts={{ "Base URL": baseUrl, Targets: devices.map(({ title }) => title).join(", ") }}
      />
    </Confirm>
  );
}
