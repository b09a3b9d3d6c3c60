import Link from "next/link";
import { z } from "zod";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { JsonView } from "@/app/_ui/code";
import { Confirm } from "@/app/_ui/dialog";
import { count, formatDuration } from "@/app/_ui/format";
import { Card, Facts, PageHeader, Section } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { hasEnded, isInFlight, type RunStatus } from "@/lib/runs/status";
import { ask, load, seatIn } from "@/lib/transports/web/dashboard";
import { ModeBadge, StatusOf } from "../../_runs/status";
import { stepKinds } from "../../_runs/step-kinds";
import { AttemptRow } from "./attempt-row";
import { Findings } from "./findings";
import { HeldWrite } from "./held-write";
import { SaveAsCase } from "./save-as-case";

export const metadata = { title: "Run" };

function aboutWrites(held: number, isPaged: boolean, status: RunStatus) {
  if (isPaged) return "This run is long, so these are only the writes on this page of its timeline. None was made.";
  if (status !== "succeeded")
    return held > 0 ? "These were held back before the run stopped." : "Nothing, up to where the run stopped.";
  return held > 0
    ? "The preview held this back. A real run would send it."
    : "Nothing: this run reached no step that writes.";
}

export default async function RunPage({ params, searchParams }: WorkspacePage<"executionId">) {
  const { teamId, executionId } = await params;
  const { fromAttempt } = readFilters({ fromAttempt: z.coerce.number().int().min(0) }, await searchParams);
  const [seat, kindOf, run] = await Promise.all([
    seatIn(teamId),
    stepKinds(teamId),
    load("get_workflow_execution", { teamId, executionId, fromAttempt }),
  ]);
  const { workflowId, revision, status, startedBy, steps, webhookResponse } = run;
  // A run outlives its workflow.
  const workflow = await ask("get_workflow", { teamId, workflowId, revision });
  const known = (workflow.ok && workflow.result.definition?.steps) || [];
  const names = new Map(known.map((step) => [step.step_number, `${step.step_number}. ${step.name}`]));
  const nameOf = (stepNumber: number) => names.get(stepNumber) ?? `step ${stepNumber}`;
  const listOf = (stepNumbers: number[]) => stepNumbers.length > 0 && stepNumbers.map(nameOf).join(", ");

  const pages = pagesOf(teamId);
  const held = steps.filter(({ previewed }) => previewed);
  const isPaged = run.stepsTruncated || Boolean(fromAttempt);
  const span = Math.max(0.001, ...steps.map(({ startedMs, durationMs }) => startedMs + durationMs));
  const canBeCase = workflow.ok && run.kind !== "step_test" && (status === "succeeded" || status === "failed");
  const revisionText = `Revision ${revision}`;
  return (
    <>
      <PageHeader
        back={{ href: pages.runs, label: "Runs" }}
        title={run.workflowName}
        badges={
          <>
            <StatusOf status={status} as={Badge} />
            <ModeBadge mode={run.writeMode} />
            {run.kind === "step_test" && <Badge>One step</Badge>}
          </>
        }
        actions={
          canBeCase && may(seat, "edit") ? (
            <SaveAsCase teamId={teamId} executionId={executionId} />
          ) : (
            !hasEnded(status) &&
            may(seat, "test") && (
              <Confirm
                name="cancel_workflow_execution"
                input={{ workflowId, executionId }}
                trigger={<Button>Cancel run</Button>}
                title="Cancel this run?"
                description="It makes no further call. What it has already sent is not undone."
                confirm="Stop the run"
                danger
              />
            )
          )
        }
      />
      <Facts
        className="border-y py-4"
        facts={{
          "Started by": startedBy.name,
          Connection: startedBy.connectionName ?? "None: the dashboard",
          Client: startedBy.connectionName && startedBy.client && (
            <span className="line-clamp-2">{startedBy.client}</span>
          ),
          Started: <Time value={run.startedAt} />,
          Took: run.durationMs !== null && `${formatDuration(run.durationMs)} · ${count(run.credits, "credit")}`,
          Workflow: workflow.ok ? (
            <Link href={`${pages.workflow(workflowId)}?revision=${revision}`} className="link">
              {revisionText}
            </Link>
          ) : (
            `${revisionText}, since deleted`
          ),
        }}
      />
      <Findings teamId={teamId} run={run} nameOf={nameOf} />

      {run.writeMode === "preview" && !isInFlight(status) && (
        <Section title="What would be written" description={aboutWrites(held.length, isPaged, status)}>
          {held.map((attempt) => (
            <HeldWrite key={attempt.index} attempt={attempt} kind={kindOf(attempt.key)} />
          ))}
        </Section>
      )}

      {steps.length > 0 && (
        <Section title="Timeline">
          <Card className="overflow-hidden">
            <ol className="divide-y">
              {steps.map((attempt) => (
                <AttemptRow key={attempt.index} attempt={attempt} kind={kindOf(attempt.key)} span={span} />
              ))}
            </ol>
          </Card>
          <Paging param="fromAttempt" nextCursor={run.nextAttempt?.toString() ?? null} />
          <Facts
            className="px-4 pt-1 empty:hidden"
            facts={{
              "Simulated, so not proven": listOf(run.simulatedSteps),
              "Not reached": listOf(run.unreachedSteps),
            }}
          />
        </Section>
      )}

      {(run.output !== null || webhookResponse) && (
        <Section title="Result">
          <div className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
            {run.output !== null && <JsonView label="The run’s output" value={run.output} />}
            {webhookResponse && (
              <JsonView label={`Webhook response, status ${webhookResponse.status}`} value={webhookResponse.body} />
            )}
          </div>
        </Section>
      )}
      {!hasEnded(status) && <AutoRefresh seconds={isInFlight(status) ? 1 : 10} />}
    </>
  );
}
