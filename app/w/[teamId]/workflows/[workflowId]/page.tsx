import { Play, Workflow } from "lucide-react";
import { z } from "zod";
import { ButtonLink } from "@/app/_ui/button";
import { JsonView } from "@/app/_ui/code";
import { count } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { Card, Section } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { withQuery } from "@/app/_ui/query";
import { EmptyState } from "@/app/_ui/states";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { load } from "@/lib/transports/web/dashboard";
import { RunsTable } from "../../_runs/runs-table";
import { stepKinds } from "../../_runs/step-kinds";
import { KeepHeaderCurrent } from "./_header/current";
import { StepCard } from "./step-card";

export const metadata = { title: "Workflow" };

function Problems({ valid, problems, problemsOmitted }: ResultOf<"validate_workflow">) {
  if (problems.length === 0) return null;
  const found = count(problems.length + problemsOmitted, valid ? "warning" : "problem");
  return (
    <Notice tone={valid ? "warn" : "bad"} title={valid ? found : `It cannot run yet: ${found}`}>
      {problems.map(({ stepNumber, message, fix }, index) => (
        <p key={index}>
          {stepNumber !== null && (
            <a href={`#step-${stepNumber}`} className="link mr-1.5 font-medium">
              Step {stepNumber}
            </a>
          )}
          {message} {fix}
        </p>
      ))}
    </Notice>
  );
}

export default async function WorkflowPage({ params, searchParams }: WorkspacePage<"workflowId">) {
  const { teamId, workflowId } = await params;
  const { revision } = readFilters({ revision: z.coerce.number().int().min(1) }, await searchParams);
  const [newest, validation, runs, kindOf] = await Promise.all([
    load("get_workflow", { teamId, workflowId }),
    load("validate_workflow", { teamId, workflowId }),
    load("list_workflow_executions", { teamId, workflowId, limit: 5 }),
    stepKinds(teamId),
  ]);
  const isOlder = revision !== undefined && revision !== newest.revision;
  const { definition } = isOlder ? await load("get_workflow", { teamId, workflowId, revision }) : newest;
  if (!definition) throw new Error("The dashboard has no response budget, yet the definition was left out.");
  const names = new Map(definition.steps.map((step) => [step.step_number, step.name]));
  const pages = pagesOf(teamId);
  return (
    <>
      <KeepHeaderCurrent updatedAt={newest.updatedAt} />
      {isOlder ? (
        <Notice
          title={`These are the steps of revision ${revision}`}
          action={
            <ButtonLink size="sm" href={pages.workflow(workflowId)}>
              Show the newest
            </ButtonLink>
          }
        />
      ) : (
        <Problems {...validation} />
      )}
      <Section title="Steps">
        <Card className="overflow-hidden">
          {definition.steps.length === 0 && <EmptyState icon={Workflow} title="No steps yet" />}
          <ol className="divide-y">
            {definition.steps.map((step) => (
              <StepCard key={step.step_number} step={step} kind={kindOf(step.key)} names={names} />
            ))}
          </ol>
        </Card>
        {definition.output !== undefined && <JsonView label="The workflow’s output" value={definition.output} />}
      </Section>
      <Section
        title="Recent runs"
        actions={
          runs.nextCursor && (
            <ButtonLink size="sm" href={withQuery(pages.runs, { workflowId })}>
              See all
            </ButtonLink>
          )
        }
      >
        <RunsTable
          teamId={teamId}
          label="Recent runs"
          runs={runs.items}
          empty={
            <EmptyState icon={Play} title="It has not run yet">
              Ask your AI client to preview it.
            </EmptyState>
          }
        />
      </Section>
    </>
  );
}
