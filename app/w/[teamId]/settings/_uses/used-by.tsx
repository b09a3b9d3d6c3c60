import Link from "next/link";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Close, Confirm, Prompt } from "@/app/_ui/dialog";
import { count, formatNumber } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { pagesOf } from "@/lib/links";
import type { Uses } from "./uses";

interface Props {
  teamId: string;
  uses: Uses;
}

const LINK = "relative rounded-xs underline decoration-edge underline-offset-2 hover:decoration-ink";

function WorkflowList({ teamId, uses: { total, workflows } }: Props) {
  return (
    <ul className="space-y-1">
      {workflows.map(({ workflowId, name, live }) => (
        <li key={workflowId} className="space-x-2 wrap-anywhere">
          <Link href={pagesOf(teamId).workflow(workflowId)} prefetch={false} className={LINK}>
            {name}
          </Link>
          {live && <Badge tone="good">Live</Badge>}
        </li>
      ))}
      {total > workflows.length && <li>and {formatNumber(total - workflows.length)} more</li>}
    </ul>
  );
}

/** A table's cell. More than two workflows become a count that opens their list. */
export function UsedBy({ name, ...props }: Props & { name: string }) {
  const { total } = props.uses;
  if (total === 0) return <span className="text-muted">No workflow</span>;
  if (total <= 2) return <WorkflowList {...props} />;
  return (
    <Prompt
      trigger={<button className={LINK}>{count(total, "workflow")}</button>}
      title={`Workflows that use ${name}`}
      description="In their newest or their Live revision."
    >
      <WorkflowList {...props} />
      <div className="mt-4 flex justify-end">
        <Close>Close</Close>
      </div>
    </Prompt>
  );
}

/** For the question before a removal. */
export function WouldBreak(props: Props) {
  const { total } = props.uses;
  if (total === 0) return <p>No workflow uses it.</p>;
  return (
    <Notice tone="warn" title={`${count(total, "workflow")} will fail without it`}>
      <WorkflowList {...props} />
    </Notice>
  );
}

interface RemoveProps extends Props {
  operation: "delete_secret" | "delete_integration";
  noun: string;
  name: string;
  description: string;
}

export function Remove({ operation, noun, name, description, ...props }: RemoveProps) {
  return (
    <Confirm
      trigger={
        <Button size="sm" variant="ghost" aria-label={`Remove ${name}`}>
          Remove
        </Button>
      }
      title={`Remove ${name}?`}
      description={description}
      name={operation}
      input={{ name }}
      confirm={`Remove ${noun}`}
      success={`Removed ${name}`}
      danger
    >
      <WouldBreak {...props} />
    </Confirm>
  );
}
