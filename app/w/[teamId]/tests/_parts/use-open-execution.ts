import { useRouter } from "next/navigation";
import { useWorkspace } from "@/app/_ui/workspace";
import { pagesOf } from "@/lib/links";

/** What follows the start of an execution: its page. */
export function useOpenExecution() {
  const [router, { teamId = "" }] = [useRouter(), useWorkspace()];
  return { refresh: false, onDone: ({ id }: { id: number }) => router.push(pagesOf(teamId).planExecution(id)) };
}
