import { useLeave } from "@/app/_ui/unsaved";
import { useWorkspace } from "@/app/_ui/workspace";
import { pagesOf } from "@/lib/links";

/** What follows the start of an execution: its page. */
export function useOpenExecution() {
  const [leave, { teamId = "" }] = [useLeave(), useWorkspace()];
  return { refresh: false, onDone: ({ id }: { id: number }) => leave(pagesOf(teamId).planExecution(id)) };
}
