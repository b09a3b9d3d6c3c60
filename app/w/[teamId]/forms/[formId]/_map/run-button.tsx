import { Play } from "lucide-react";
import { toast } from "sonner";
import { Button } from "@/app/_ui/button";
import { useAction, useRefusalToast } from "@/app/_ui/use-act";
import { act } from "@/lib/transports/web/actions";
import type { SavedForm } from "../saved-form";

/** Short, because a page's other actions queue behind this one. */
const WAIT_SECONDS = 2;

async function runToEnd({ teamId, formId }: SavedForm, caseId: number | undefined) {
  const started = await (caseId
    ? act("execute_test_case", { teamId, caseId })
    : act("run_form_cases", { teamId, formId }));
  if (!started.ok) return started;
  for (;;) {
    const asked = { teamId, execution_id: started.result.id, waitSeconds: WAIT_SECONDS };
    const answer = await act("get_test_plan_execution_status", asked);
    if (!answer.ok || answer.result.result) return answer;
  }
}

/** Runs one case, or else all of the form's. */
export function RunButton({ saved, only }: { saved: SavedForm; only?: { id: number; name: string } }) {
  const { run, pending, error } = useAction((caseId: number | undefined) => runToEnd(saved, caseId), {
    onDone: ({ result, message }) => (result === "passed" ? toast.success(message) : toast.error(message)),
  });
  useRefusalToast(error);
  return (
    <Button
      {...(only
        ? { variant: "ghost", size: "icon", "aria-label": `Run ${only.name}` }
        : { variant: "primary", size: "sm" })}
      busy={pending}
      onClick={() => run(only?.id)}
    >
      {!pending && <Play />}
      {!only && "Run all"}
    </Button>
  );
}
