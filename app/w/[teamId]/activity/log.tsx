import { ScrollText } from "lucide-react";
import Link from "next/link";
import { z } from "zod";
import { Status } from "@/app/_ui/badge";
import { FilterBar, PeriodFilter, SelectFilter } from "@/app/_ui/filters";
import { capitalised } from "@/app/_ui/format";
import { optionsOf, periodOf, readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { EmptyState, NoMatches } from "@/app/_ui/states";
import { Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { SAFEGUARD_LABELS } from "@/lib/access/safeguards";
import type { Target } from "@/lib/activity/entry";
import { day, plainText } from "@/lib/fields";
import { pagesOf } from "@/lib/links";
import { load } from "@/lib/transports/web/dashboard";
import { ConnectionFilter } from "../_runs/filters";
import { EntrySheet } from "./entry-sheet";

export const FILTERS = {
  userId: z.guid(),
  connectionId: z.guid(),
  action: plainText(100),
  outcome: z.enum(["ok", "refused"]),
  from: day,
  to: day,
  cursor: z.guid(),
};

const OUTCOMES = { ok: "Allowed", refused: "Refused" };

/** "data_stores.row_set" as "Data stores: row set". */
const actionLabel = (action: string) => capitalised(action.replaceAll("_", " ").replace(".", ": "));

const FIELD_LABELS = {
  ...SAFEGUARD_LABELS,
  allowSecrets: "Tests may use secrets",
  dataStoreData: "Data Store level",
  workflowIds: "Workflows that it sees",
  responseBytes: "Response budget in bytes",
  expiresAt: "Expires",
};

export async function Log({
  teamId,
  timeZone,
  query,
}: {
  teamId: string;
  timeZone: string;
  query: Awaited<WorkspacePage["searchParams"]>;
}) {
  const filters = readFilters(FILTERS, query);
  const [log, { actions, people }] = await Promise.all([
    load("list_activity", { teamId, ...filters, ...periodOf(filters, timeZone) }),
    load("list_activity_filters", { teamId }),
  ]);
  const pages = pagesOf(teamId);
  function linkOf(target: Target | null) {
    if (target?.type === "run") return { href: pages.run(target.id), label: "View run" };
    if (target?.type === "workflow") return { href: pages.workflow(target.id), label: "View workflow" };
  }
  return (
    <div className="space-y-3">
      <FilterBar>
        <SelectFilter
          name="userId"
          label="Person"
          all="Anyone"
          options={people.map(({ userId, name }) => ({ value: userId, label: name }))}
        />
        <ConnectionFilter chosen={filters.connectionId && log.items[0]?.actor.connectionName} />
        <SelectFilter
          name="action"
          label="Action"
          all="Any action"
          options={actions.map((value) => ({ value, label: actionLabel(value) }))}
        />
        <SelectFilter name="outcome" label="Outcome" all="Any outcome" options={optionsOf(OUTCOMES)} />
        <PeriodFilter />
      </FilterBar>
      <Table
        label="Activity"
        terse
        rows={log.items}
        rowKey={({ id }) => id}
        empty={
          Object.keys(filters).length > 0 ? (
            <NoMatches noun="entries" clear={pages.activity} />
          ) : (
            <EmptyState icon={ScrollText} title="Nothing has happened yet" />
          )
        }
        columns={[
          {
            header: "What happened",
            className: "md:w-1/2",
            cell: (entry) => (
              <>
                <EntrySheet entry={entry} labels={FIELD_LABELS} link={linkOf(entry.target)} />{" "}
                {entry.target?.type === "run" && (
                  <Link
                    prefetch={false}
                    href={pages.run(entry.target.id)}
                    className="link relative ml-1 inline-block py-1 -my-1 text-xs text-muted"
                  >
                    View run
                  </Link>
                )}
                {entry.error && <p className="line-clamp-1 text-xs text-muted wrap-anywhere">{entry.error.message}</p>}
              </>
            ),
          },
          {
            header: "Connection",
            className: "text-muted",
            cell: ({ actor }) => (
              <span className="line-clamp-1 wrap-anywhere">{actor.connectionName ?? "No connection"}</span>
            ),
          },
          {
            header: "Outcome",
            cell: ({ outcome }) => <Status tone={outcome === "ok" ? "good" : "bad"}>{OUTCOMES[outcome]}</Status>,
          },
          {
            header: "When",
            align: "right",
            className: "whitespace-nowrap text-muted",
            cell: ({ at }) => <Time value={at} />,
          },
        ]}
      />
      <Paging nextCursor={log.nextCursor} />
    </div>
  );
}
