import { Lock, PencilLine, Radio } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import type { ResultOf } from "@/lib/operations/catalogue";

export function WorkflowBadges({ workflow }: { workflow: ResultOf<"list_workflows">["items"][number] }) {
  const { revision, liveRevision } = workflow;
  return (
    <span className="inline-flex flex-wrap gap-1.5 align-top">
      {liveRevision !== null && (
        <Badge tone="good" icon={Radio}>
          {liveRevision === revision ? "Live" : `Revision ${liveRevision} is Live`}
        </Badge>
      )}
      {liveRevision !== revision && <Badge icon={PencilLine}>Draft</Badge>}
      {workflow.private && <Badge icon={Lock}>Private</Badge>}
    </span>
  );
}
