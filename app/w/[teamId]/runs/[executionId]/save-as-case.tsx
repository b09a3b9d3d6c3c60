"use client";

import { FlaskConical } from "lucide-react";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { Button } from "@/app/_ui/button";
import { UNTIL_DISMISSED } from "@/app/_ui/toasts";
import { useAct, useRefusalToast } from "@/app/_ui/use-act";
import { pagesOf } from "@/lib/links";

export function SaveAsCase({ teamId, executionId }: { teamId: string; executionId: string }) {
  const router = useRouter();
  const { run, pending, error } = useAct("save_execution_as_test_case", {
    refresh: false,
    onDone({ name, notes, workflowId }) {
      // What the case cannot check stays on screen until it has been read.
      const caveats = notes.length > 0 && { description: notes.join(" "), ...UNTIL_DISMISSED };
      toast.success(`Saved as the case “${name}”`, { ...caveats });
      router.push(pagesOf(teamId).workflowCases(workflowId));
    },
  });
  useRefusalToast(error);
  return (
    <Button busy={pending} onClick={() => run({ executionId })}>
      {!pending && <FlaskConical />}
      Save as case
    </Button>
  );
}
