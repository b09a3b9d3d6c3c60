import { FlaskConical, Plus } from "lucide-react";
import { z } from "zod";
import { loadAll } from "@/app/_ui/all-pages";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { ButtonLink } from "@/app/_ui/button";
import { FILTERED_STATUSES, STATUS_OPTIONS } from "@/app/_ui/case-status";
import { FilterBar, SearchFilter, SelectFilter } from "@/app/_ui/filters";
import { count, formatNumber } from "@/app/_ui/format";
import { Card, Section } from "@/app/_ui/page";
import { position, readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { withQuery } from "@/app/_ui/query";
import { EmptyState, NoMatches } from "@/app/_ui/states";
import { may } from "@/lib/access/permissions";
import * as fields from "@/lib/fields";
import { pagesOf } from "@/lib/links";
import { ask, load, seatIn } from "@/lib/transports/web/dashboard";
import { KeepHeaderCurrent } from "../_header/current";
import { CaseRow } from "./case-row";
import { Coverage } from "./coverage";
import { Generate } from "./generate";
import { OpenedCase } from "./opened-case";
import { outlineOf } from "./outline";
import { Progress } from "./progress";
import { Reports } from "./reports";
import { RunButton } from "./runner";

export const metadata = { title: "Cases" };

const FILTERS = {
  status: z.enum(FILTERED_STATUSES),
  query: fields.name,
  cursor: position,
  batch: fields.id(""),
  case: z.union([z.literal("new"), z.coerce.number().pipe(fields.caseId)]),
};

export default async function CasesPage({ params, searchParams }: WorkspacePage<"workflowId">) {
  const { teamId, workflowId } = await params;
  const { case: caseId, ...view } = readFilters(FILTERS, await searchParams);
  const { batch: batchId, ...filters } = view;
  const seat = await seatIn(teamId);
  // Before the cases, so that the list is never older than a batch that has ended and so refreshes it no more.
  const readBatch = async (executionId?: string | null) => {
    const answer = executionId ? await ask("get_test_batch", { teamId, executionId, omitPassed: true }) : undefined;
    return answer?.ok ? answer.result : undefined;
  };
  const named = await readBatch(batchId);
  const [{ definition, updatedAt }, kinds, cases, gate, coverage, models] = await Promise.all([
    load("get_workflow", { teamId, workflowId }),
    load("list_step_types", { teamId, limit: 200 }),
    load("get_test_cases", { teamId, workflowId, ...filters }),
    load("get_publish_gate", { teamId, workflowId }),
    load("get_test_coverage", { teamId, workflowId }),
    loadAll((page) => load("list_models", { teamId, ...page })),
  ]);
  if (!definition) throw new Error("The dashboard has no response budget, yet the definition was left out.");
  const active = cases.items.flatMap(({ activeRun }) => activeRun ?? []);
  const otherBatch = !active.some((run) => run.batchId === batchId) && active[0]?.batchId;
  const batch = (otherBatch && (await readBatch(otherBatch))) || named;
  const queued = new Set(batch?.results.flatMap(({ caseId, outcome }) => (outcome === "queued" ? caseId : [])));
  const isRunning = batch?.status === "running";
  const isWaiting = batch?.status === "waiting_approval" || active.length > 0;
  const answerable = active.some(({ reviewId }) => reviewId) && may(seat, "answer");
  const reviews = answerable ? await loadAll((page) => load("list_reviews", { teamId, ...page })) : [];

  const [mayEdit, mayTest] = [may(seat, "edit"), may(seat, "test")];
  const outline = outlineOf(definition, kinds.items);
  const path = pagesOf(teamId).workflowCases(workflowId);
  const hrefOf = (opened?: number | "new") => withQuery(path, { ...view, case: opened });
  const { caseCount, blockingCount, revision } = gate;
  const passed = `${formatNumber(caseCount - blockingCount - gate.quarantinedCount)} of ${count(caseCount, "case")} passed on revision ${revision}.`;
  const actions = (
    <>
      {caseCount > 0 && <Reports workflowId={workflowId} />}
      {mayEdit && mayTest && (
        <Generate workflowId={workflowId} outline={outline} models={models} mayAddModel={may(seat, "administer")} />
      )}
      {mayEdit && (
        <ButtonLink
          href={hrefOf("new")}
          scroll={false}
          prefetch={false}
          variant={caseCount > 0 ? "secondary" : "primary"}
        >
          <Plus />
          Add case
        </ButtonLink>
      )}
      {mayTest && caseCount > 0 && !isRunning && !isWaiting && <RunButton workflowId={workflowId} />}
    </>
  );
  return (
    <>
      <KeepHeaderCurrent updatedAt={updatedAt} />
      <Section
        title="Test cases"
        description={
          caseCount > 0 && `${passed}${gate.verdict === "blocked" ? " All must pass before it is published." : ""}`
        }
        actions={(mayEdit || caseCount > 0) && actions}
      >
        {caseId && (
          <OpenedCase key={caseId} {...{ teamId, workflowId, caseId, outline, mayEdit }} closeHref={hrefOf()} />
        )}
        {batch && <Progress batch={batch} mayCancel={mayTest} />}
        {caseCount > 0 && (
          <FilterBar others={["batch", "case"]}>
            <SearchFilter name="query" label="Search cases" />
            <SelectFilter name="status" label="Status" all="Any status" options={STATUS_OPTIONS} />
          </FilterBar>
        )}
        <Card>
          {caseCount === 0 ? (
            <EmptyState
              icon={FlaskConical}
              title="No cases yet"
              action={
                <ButtonLink href={withQuery(pagesOf(teamId).runs, { workflowId })}>See this workflow’s runs</ButtonLink>
              }
            >
              A case is an input and what the workflow must do with it. Until there is one, the workflow publishes
              untested.
              {mayEdit && " Add one, or open a run and choose Save as case."}
            </EmptyState>
          ) : cases.items.length === 0 ? (
            <NoMatches noun="cases" clear={path} />
          ) : (
            <ul aria-label="Cases" className="divide-y">
              {cases.items.map((testCase) => (
                <CaseRow
                  key={testCase.id}
                  {...{ teamId, testCase, outline, mayEdit, mayTest }}
                  href={hrefOf(testCase.id)}
                  queued={queued.has(testCase.id)}
                  review={reviews.find(({ reviewId }) => reviewId === testCase.activeRun?.reviewId)}
                />
              ))}
            </ul>
          )}
        </Card>
        <Paging nextCursor={cases.nextCursor} />
      </Section>
      {caseCount > 0 && <Coverage {...coverage} />}
      {(isRunning || isWaiting) && <AutoRefresh seconds={isRunning ? 1 : 3} />}
    </>
  );
}
