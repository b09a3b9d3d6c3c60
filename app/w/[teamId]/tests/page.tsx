import { FlaskConical } from "lucide-react";
import { z } from "zod";
import { FILTERED_STATUSES, STATUS_OPTIONS } from "@/app/_ui/case-status";
import { FilterBar, SearchFilter, SelectFilter } from "@/app/_ui/filters";
import { optionsOf, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { EmptyState, NoMatches } from "@/app/_ui/states";
import { RowLink, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load } from "@/lib/transports/web/dashboard";
import { TYPE_NAMES, TYPES } from "./_parts/case-types";
import { TestsHeader } from "./_parts/header";
import { openList, wholeNumber } from "./_parts/load";
import { AddCase } from "./cases/add-case";
import { CaseStatus, homeOf } from "./cases/listed";

export const metadata = { title: "Tests" };

export default async function CasesPage(props: WorkspacePage) {
  const shape = { type: z.enum(TYPES), status: z.enum(FILTERED_STATUSES), suiteId: wholeNumber };
  const { teamId, seat, query, cursor, filters } = await openList(props, shape);
  const [{ items, nextCursor }, suite] = await Promise.all([
    load("get_test_cases", { teamId, query, cursor: cursor?.toString(), ...filters }),
    filters.suiteId ? load("get_test_suite", { teamId, suiteId: filters.suiteId }) : undefined,
  ]);
  const isFiltered = Boolean(query ?? cursor) || Object.keys(filters).length > 0;
  return (
    <>
      <TestsHeader teamId={teamId} actions={may(seat, "edit") && <AddCase teamId={teamId} />} />
      {(isFiltered || items.length > 0) && (
        <FilterBar>
          <SearchFilter name="query" label="Search cases" />
          <SelectFilter name="type" label="Type" all="Any type" options={optionsOf(TYPE_NAMES)} />
          <SelectFilter name="status" label="Last result" all="Any result" options={STATUS_OPTIONS} />
          {suite && (
            <SelectFilter
              name="suiteId"
              label="Suite"
              all="Any suite"
              options={[{ value: String(suite.id), label: suite.name }]}
            />
          )}
        </FilterBar>
      )}
      <Table
        label="Cases"
        rows={items}
        rowKey={({ id }) => id}
        terse
        empty={
          isFiltered ? (
            <NoMatches noun="cases" clear={pagesOf(teamId).testCases} />
          ) : (
            <EmptyState icon={FlaskConical} title="No cases yet">
              A case checks a web page, an API, a workflow or a form. Gather cases in suites, and run those in a plan.
            </EmptyState>
          )
        }
        columns={[
          {
            header: "Case",
            cell: (testCase) => (
              <>
                <RowLink href={homeOf(teamId, testCase)}>{testCase.name}</RowLink>
                <p className="line-clamp-1 text-xs text-muted wrap-anywhere">
                  {testCase.workflowName ?? testCase.description}
                </p>
              </>
            ),
          },
          { header: "Type", className: "whitespace-nowrap text-muted", cell: ({ type }) => TYPE_NAMES[type] },
          { header: "Last result", cell: CaseStatus },
          {
            header: "Last run",
            className: "whitespace-nowrap text-muted",
            cell: ({ lastResult }) => lastResult && <Time value={lastResult.ranAt} />,
          },
        ]}
      />
      <Paging nextCursor={nextCursor} />
    </>
  );
}
