import Link from "next/link";
import { z } from "zod";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { Badge } from "@/app/_ui/badge";
import { count, formatDuration } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { Facts, PageHeader } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { hasEnded, isInFlight } from "@/lib/runs/status";
import { ask, load, seatIn } from "@/lib/transports/web/dashboard";
import { Findings } from "../../_runs/findings";
import { HeldWrites } from "../../_runs/held-writes";
import { Result } from "../../_runs/result";
import { KindBadge, ModeBadge, StatusOf } from "../../_runs/status";
import { stepTitles } from "../../_runs/step-kinds";
import { namesOf } from "../../_runs/step-name";
import { LiveRun } from "./live-run";
import { RunActions } from "./run-actions";
import { Trace } from "./trace";

export const metadata = { title: "Run" };

const whole = z.coerce.number().int();
const FILTERS = { cursor: whole.min(0), step: whole.min(1), iteration: z.string().max(20) };

export default async function RunPage({ params, searchParams }: WorkspacePage<"executionId">) {
  const { teamId, executionId } = await params;
  const { cursor, ...chosen } = readFilters(FILTERS, await searchParams);
  const [seat, titles, run] = await Promise.all([
    seatIn(teamId),
    stepTitles(teamId),
    load("get_workflow_execution", { teamId, executionId }),
  ]);
  const { workflowId, revision, status, kind, writeMode, startedBy, resumesAt, retryOf } = run;
  const view = { stepNumber: chosen.step, iteration: chosen.iteration, fromAttempt: cursor };
  const [workflow, explored] = await Promise.all([
    // A run outlives its workflow.
    ask("get_workflow", { teamId, workflowId, revision }),
    isInFlight(status) && !resumesAt ? undefined : load("explore_run", { teamId, executionId, ...view }),
  ]);
  const steps = (workflow.ok && workflow.result.definition?.steps) || [];
  const pages = pagesOf(teamId);
  return (
    <>
      <PageHeader
        back={{ href: pages.runs, label: "Runs" }}
        title={run.workflowName}
        badges={
          <>
            <StatusOf status={status} resumesAt={resumesAt} as={Badge} />
            <ModeBadge mode={writeMode} />
            <KindBadge kind={kind} />
          </>
        }
        actions={
          <RunActions
            teamId={teamId}
            run={{ executionId, workflowId, status, kind, writeMode }}
            may={{ test: may(seat, "test"), edit: may(seat, "edit") }}
            workflowExists={workflow.ok}
          />
        }
      />
      <Facts
        className="border-y py-4"
        facts={{
          "Started by": startedBy.name,
          Connection: startedBy.connectionName ?? (kind !== "live" && "None: the dashboard"),
          Client: startedBy.connectionName && startedBy.client && (
            <span className="line-clamp-2">{startedBy.client}</span>
          ),
          Started: <Time value={run.startedAt} />,
          Took: run.durationMs !== null && `${formatDuration(run.durationMs)} · ${count(run.credits, "credit")}`,
          Workflow: workflow.ok ? (
            <Link href={`${pages.workflow(workflowId)}?revision=${revision}`} className="link">
              Revision {revision}
            </Link>
          ) : (
            `Revision ${revision}, since deleted`
          ),
          "Retry of": retryOf && (
            <Link href={pages.run(retryOf)} className="link">
              The run that failed
            </Link>
          ),
        }}
      />
      {resumesAt && (
        <Notice title="This run is at a Wait step">
          It goes on at <Time value={resumesAt} />.
        </Notice>
      )}
      {explored ? (
        <>
          <Findings teamId={teamId} run={run} nameOf={namesOf(steps)} />
          {writeMode === "preview" && (
            <HeldWrites key={executionId} run={{ executionId, status }} writes={explored.writes} titles={titles} />
          )}
          {run.steps.length > 0 && <Trace {...{ teamId, run, explored, steps, titles, chosen }} />}
          <Result run={run} />
          {!hasEnded(status) && <AutoRefresh seconds={5} />}
        </>
      ) : (
        <LiveRun executionId={executionId} steps={steps} titles={titles} />
      )}
    </>
  );
}
