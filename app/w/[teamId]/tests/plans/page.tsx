import { ListChecks, Plus } from "lucide-react";
import Link from "next/link";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { Badge } from "@/app/_ui/badge";
import { ButtonLink } from "@/app/_ui/button";
import { FilterBar, SearchFilter } from "@/app/_ui/filters";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { withQuery } from "@/app/_ui/query";
import { EmptyState, NoMatches } from "@/app/_ui/states";
import { RowLink, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load } from "@/lib/transports/web/dashboard";
import { TestsHeader } from "../_parts/header";
import { loadVersions, nextPage, openList } from "../_parts/load";
import { ExecutionStatus } from "../_parts/status";
import { VersionSwitcher } from "../_parts/version-switcher";
import { RunPlan } from "./run-plan";

export const metadata = { title: "Plans" };

export default async function PlansPage(props: WorkspacePage) {
  const { teamId, seat, query, version, cursor: page } = await openList(props, {});
  const [pages, mayEdit, versions] = [pagesOf(teamId), may(seat, "edit"), await loadVersions(teamId, version)];
  const wanted = { workspace_version_id: version, query, page, size: 50, sort: "name,asc" };
  const plans = await load("get_test_plans", { teamId, ...wanted });
  const hasAny = versions.current.planCount > 0;
  const actions = (
    <>
      <VersionSwitcher {...versions} mayEdit={mayEdit} />
      {mayEdit && (
        <ButtonLink variant="primary" href={withQuery(pages.testPlan("new"), { version })} prefetch={false}>
          <Plus />
          Add plan
        </ButtonLink>
      )}
    </>
  );
  return (
    <>
      <TestsHeader {...{ teamId, version, actions }} />
      {hasAny && (
        <FilterBar scope="version">
          <SearchFilter name="query" label="Search plans" />
        </FilterBar>
      )}
      <Table
        label="Plans"
        rows={plans.items}
        rowKey={({ id }) => id}
        empty={
          hasAny ? (
            <NoMatches noun="plans" clear={withQuery(pages.testPlans, { version })} />
          ) : (
            <EmptyState icon={ListChecks} title="No plans yet">
              A plan runs suites on browsers, emulated devices or the server: by hand, on a schedule or from CI.
            </EmptyState>
          )
        }
        columns={[
          {
            header: "Plan",
            cell: ({ id, name, devices }) => (
              <>
                <RowLink href={pages.testPlan(id)}>{name}</RowLink>
                <p className="line-clamp-1 text-xs text-muted">{devices.map(({ title }) => title).join(", ")}</p>
              </>
            ),
          },
          {
            header: "Next run",
            className: "whitespace-nowrap text-muted",
            cell({ schedule, armedBy, nextRunAt }) {
              if (schedule && !armedBy) return <Badge tone="warn">Not armed</Badge>;
              return nextRunAt ? <Time value={nextRunAt} /> : "No schedule";
            },
          },
          {
            header: "Last execution",
            cell: ({ lastExecution: last }) =>
              last ? (
                <Link href={pages.planExecution(last.id)} prefetch={false} className="relative block hover:underline">
                  <ExecutionStatus {...last} />
                  <span className="block text-xs text-muted">{last.message}</span>
                </Link>
              ) : (
                <span className="text-muted">Not run</span>
              ),
          },
          {
            header: "Actions",
            unlabelled: true,
            align: "right",
            cell: (plan) => may(seat, "test") && <RunPlan plan={plan} inRow />,
          },
        ]}
      />
      <Paging nextCursor={nextPage(plans)} />
      {plans.items.some(({ lastExecution }) => lastExecution?.endTime === null) && <AutoRefresh seconds={3} />}
    </>
  );
}
