import Link from "next/link";
import type { ComponentProps } from "react";
import { Badge, Status } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { CASE_STATUSES } from "@/app/_ui/case-status";
import { Confirm } from "@/app/_ui/dialog";
import { Time } from "@/app/_ui/time";
import { workflowSpecIn } from "@/lib/cases/spec";
import { pagesOf } from "@/lib/links";
import { load } from "@/lib/transports/web/dashboard";
import { ModeBadge, STATUSES } from "../../../_runs/status";
import { ReviewCard } from "../../../inbox/review-card";
import { CaseMenu } from "./case-menu";
import type { Outline } from "./outline";
import { RunButton } from "./runner";
import { type ListedCase, Verdict } from "./verdict";

const UNDER_WAY = { ...STATUSES, waiting_approval: { ...STATUSES.waiting_approval, label: "Waiting" } };

interface Props {
  teamId: string;
  testCase: ListedCase;
  outline: Outline;
  href: string;
  queued: boolean;
  /** The review that it waits for, where this person may answer it. */
  review?: ComponentProps<typeof ReviewCard>["review"];
  mayEdit: boolean;
  mayTest: boolean;
}

export async function CaseRow({ teamId, testCase, outline, href, queued, review, mayEdit, mayTest }: Props) {
  const { id: caseId, name, description, workflowId, status, lastResult, activeRun, caseChanged } = testCase;
  const underWay = activeRun?.status ?? (queued ? "queued" : undefined);
  const { label, ...look } = underWay ? UNDER_WAY[underWay] : CASE_STATUSES[status];
  const fault = !underWay && status !== "passed" && lastResult;
  const namesAssertions = fault && fault.mismatches.some(({ subject }) => subject === "route" || subject === "writes");
  const spec = namesAssertions && !caseChanged ? workflowSpecIn(await load("get_test_case", { teamId, caseId })) : null;
  const changed = [testCase.workflowChanged && "workflow", caseChanged && "case"].filter(Boolean).join(" and ");
  const runId = activeRun?.runId ?? lastResult?.runId;
  return (
    <li aria-label={name} className="space-y-2.5 px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1.5">
        <div className="shrink-0 md:w-24">
          <Status {...look}>{label}</Status>
        </div>
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1 max-md:order-first max-md:basis-full">
          <Link
            href={href}
            scroll={false}
            prefetch={false}
            className="rounded-xs font-medium wrap-anywhere hover:underline"
          >
            {name}
          </Link>
          {testCase.writeMode === "execute" && <ModeBadge mode="execute" />}
          {changed && !underWay && (
            <Badge tone="warn">
              <span className="first-letter:uppercase">{changed} changed since</span>
            </Badge>
          )}
          {description && <p className="line-clamp-1 basis-full text-xs text-muted">{description}</p>}
        </div>
        {runId && (
          <Link
            href={pagesOf(teamId).run(runId)}
            prefetch={false}
            className="link py-1 text-xs whitespace-nowrap text-muted"
          >
            <span className="sr-only">The run of {name}: </span>
            {activeRun || !lastResult ? "See the run" : <Time value={lastResult.ranAt} />}
          </Link>
        )}
        {(mayTest || mayEdit) && (
          <div className="ml-auto flex w-24 items-center justify-end gap-1">
            {mayTest && workflowId && !underWay && <RunButton workflowId={workflowId} only={{ id: caseId, name }} />}
            {mayEdit && <CaseMenu caseId={caseId} name={name} editHref={href} />}
          </div>
        )}
      </div>
      {(fault || underWay === "waiting_approval") && (
        <div className="space-y-2 pb-1 md:pl-28">
          {fault && <Verdict result={fault} outline={outline} spec={spec} most={6} />}
          {fault && fault.outcome === "failed" && fault.mismatchCount > 0 && !caseChanged && mayEdit && (
            <Confirm
              name="accept_test_case_result"
              input={{ caseId, runId: fault.runId ?? undefined }}
              trigger={<Button size="sm">Accept as expected</Button>}
              title="Accept this result as expected?"
              description={`“${name}” will expect what this run did, and must then run again. Whoever publishes next is told.`}
              confirm="Accept"
              success="Accepted. Run the case again."
            />
          )}
          {!fault &&
            (review ? (
              <ReviewCard teamId={teamId} review={review} />
            ) : (
              <p className="text-muted">It waits for an answer that someone else must give.</p>
            ))}
        </div>
      )}
    </li>
  );
}
