import { z } from "zod";
import { FilterBar } from "@/app/_ui/filters";
import { Section } from "@/app/_ui/page";
import { position, readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { RefusalNotice } from "@/app/_ui/notice";
import { ask, load } from "@/lib/transports/web/dashboard";
import { KeepHeaderCurrent } from "../_header/current";
import { Comparison } from "./comparison";
import { History } from "./history";
import { RevisionFilter } from "./revision-filter";
import { RollBack } from "./roll-back";

export const metadata = { title: "Revisions" };

const revision = z.coerce.number().int().min(1).max(999_999_999);

export default async function RevisionsPage({ params, searchParams }: WorkspacePage<"workflowId">) {
  const { teamId, workflowId } = await params;
  const shape = { from: revision, to: revision, cursor: position, before: position };
  const { before, ...selection } = readFilters(shape, await searchParams);
  const [workflow, history, comparison] = await Promise.all([
    load("get_workflow", { teamId, workflowId }),
    load("list_revisions", { teamId, workflowId, cursor: before, limit: 10 }),
    ask("compare_revisions", { teamId, workflowId, ...selection }),
  ]);
  return (
    <>
      <KeepHeaderCurrent updatedAt={workflow.updatedAt} />
      <Section title="History" actions={history.rollbackTo && <RollBack revision={history.rollbackTo} />}>
        <History revisions={history.items} before={before} />
        <Paging nextCursor={history.nextCursor} param="before" />
      </Section>
      <div id="comparison" className="scroll-mt-16">
        <Section title="Comparison">
          {workflow.revision > 1 && (
            <FilterBar scope="before">
              <RevisionFilter name="from" label="From" all="From the one before" revision={selection.from} />
              <RevisionFilter name="to" label="To" all="To the newest" revision={selection.to} />
            </FilterBar>
          )}
          {comparison.ok ? (
            <Comparison teamId={teamId} workflowId={workflowId} {...comparison.result} />
          ) : (
            <RefusalNotice error={{ message: comparison.error.message }} />
          )}
        </Section>
      </div>
    </>
  );
}
