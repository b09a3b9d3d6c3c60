"use client";

import { Undo2 } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { useAct, useRefusalToast } from "@/app/_ui/use-act";
import { useWorkflow } from "../_header/current";

/** It asks nothing first: it is pressed in a hurry, and publishing again undoes it. */
export function RollBack({ revision }: { revision: number }) {
  const { workflow, may } = useWorkflow();
  const { run, pending, error } = useAct("publish_workflow", { success: `Revision ${revision} is Live again` });
  useRefusalToast(error);
  if (!may.operate) return null;
  // The second click of a double click could meet the next button, and go back twice.
  return (
    <Button busy={pending} onClick={({ detail }) => detail < 2 && run({ workflowId: workflow.workflowId, revision })}>
      <Undo2 />
      Roll back Live to revision {revision}
    </Button>
  );
}
