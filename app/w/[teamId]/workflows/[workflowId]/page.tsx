import { Play } from "lucide-react";
import { z } from "zod";
import { ButtonLink } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { Section } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { EmptyState } from "@/app/_ui/states";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { RunsTable } from "../../_runs/runs-table";
import { Builder } from "./_builder/builder";
import { KeepHeaderCurrent } from "./_header/current";

export const metadata = { title: "Workflow" };

export default async function WorkflowPage({ params, searchParams }: WorkspacePage<"workflowId">) {
  const { teamId, workflowId } = await params;
  const { revision } = readFilters({ revision: z.coerce.number().int().min(1) }, await searchParams);
  const [seat, newest, runs, types] = await Promise.all([
    seatIn(teamId),
    load("get_workflow", { teamId, workflowId }),
    load("list_workflow_executions", { teamId, workflowId, limit: 5 }),
    load("list_step_types", { teamId, limit: 200 }),
  ]);
  const isOlder = revision !== undefined && revision !== newest.revision;
  const shown = isOlder ? await load("get_workflow", { teamId, workflowId, revision }) : newest;
  if (!shown.definition) throw new Error("The dashboard has no response budget, yet the definition was left out.");
  const pages = pagesOf(teamId);
  return (
    <>
      <KeepHeaderCurrent updatedAt={newest.updatedAt} />
      {isOlder && (
        <Notice
          title={`These are the steps of revision ${revision}`}
          action={
            <ButtonLink size="sm" href={pages.workflow(workflowId)}>
              Show the newest
            </ButtonLink>
          }
        />
      )}
      <Builder
        key={isOlder ? revision : "newest"}
        {...{ teamId, workflowId, isOlder }}
        userId={seat.user.id}
        revision={shown.revision}
        json={JSON.stringify(shown.definition)}
        types={types.items}
        mayEdit={may(seat, "edit")}
        mayTest={may(seat, "test")}
      />
      <Section
        title="Recent runs"
        actions={
          runs.nextCursor && (
            <ButtonLink size="sm" href={pages.workflowRuns(workflowId)}>
              See all
            </ButtonLink>
          )
        }
      >
        <RunsTable
          teamId={teamId}
          label="Recent runs"
          ofOneWorkflow
          runs={runs.items}
          empty={
            <EmptyState icon={Play} title="It has not run yet">
              Its tests and live runs will be listed here.
            </EmptyState>
          }
        />
      </Section>
    </>
  );
}
