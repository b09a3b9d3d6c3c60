import { Status, type Tone } from "@/app/_ui/badge";
import { Button, ButtonLink } from "@/app/_ui/button";
import { Code } from "@/app/_ui/code";
import { Confirm } from "@/app/_ui/dialog";
import { Card } from "@/app/_ui/page";
import { Time } from "@/app/_ui/time";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { ModeBadge } from "../_runs/status";

type Approval = ResultOf<"list_approvals">["items"][number];

const DECIDED: Record<Exclude<Approval["status"], "pending">, [Tone, string]> = {
  approved: ["good", "Approved, and not yet used"],
  used: ["good", "Approved and used"],
  denied: ["bad", "Denied"],
  expired: ["neutral", "Expired"],
};

function Decision({ approval: { approvalId, status, decidedBy, writeMode, askedBy } }: { approval: Approval }) {
  if (status !== "pending") {
    const [tone, words] = DECIDED[status];
    return <Status tone={tone}>{decidedBy ? `${words} (${decidedBy})` : words}</Status>;
  }
  const what =
    writeMode === "execute"
      ? "send these secrets to their hosts in one real run"
      : "use these secrets in one preview, where reads are real and writes are held back";
  return (
    <div className="flex gap-2">
      <Confirm
        trigger={<Button>Deny</Button>}
        title="Deny this request?"
        description="The client is told so, and cannot ask for the same test again for a day."
        name="decide_approval"
        input={{ approvalId, decision: "denied" }}
        confirm="Deny"
        success="Denied"
      />
      <Confirm
        trigger={<Button variant="primary">Approve one test</Button>}
        title="Approve one test?"
        description={`Within a day, “${askedBy.connectionName}” may ${what}. Any edit to the workflow or the input needs a new approval.`}
        name="decide_approval"
        input={{ approvalId, decision: "approved" }}
        confirm="Approve"
        success="Approved. The client can now repeat its test."
      />
    </div>
  );
}

export function ApprovalCard({ teamId, approval }: { teamId: string; approval: Approval }) {
  const { askedBy, workflowId, workflowName, revision, writeMode, usedByExecutionId } = approval;
  return (
    <Card className="divide-y">
      <div className="space-y-1 p-4">
        <h3 className="flex flex-wrap items-center gap-2 font-semibold">
          {workflowName}
          <ModeBadge mode={writeMode} />
        </h3>
        <p className="text-muted">
          Revision {revision} · asked by {askedBy.connectionName} ({askedBy.name}) · <Time value={approval.askedAt} />
        </p>
      </div>
      <ul className="space-y-3 p-4">
        {approval.steps.map((step) => (
          <li
            key={`${step.workflowId} ${step.revision} ${step.stepNumber}`}
            className="grid gap-x-6 gap-y-1 sm:grid-cols-2"
          >
            <div>
              <span className="font-medium">
                {step.stepNumber}. {step.name}
              </span>
              <span className="block text-xs text-muted">
                {step.key}
                {step.workflowId !== workflowId && ` in “${step.workflowName}”, revision ${step.revision}`}
              </span>
            </div>
            <div className="min-w-0 space-y-1">
              {step.secrets.map(({ root, name, hosts }) => (
                <p key={root + name}>
                  <Code>{name}</Code> {hosts ? `goes only to ${hosts.join(", ")}` : "does not exist in this workspace"}
                </p>
              ))}
            </div>
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap items-center justify-between gap-3 p-4">
        <ButtonLink href={pagesOf(teamId).run(usedByExecutionId ?? approval.executionId)}>
          {usedByExecutionId ? "See the run that used it" : "See the test and its input"}
        </ButtonLink>
        <Decision approval={approval} />
      </div>
    </Card>
  );
}
