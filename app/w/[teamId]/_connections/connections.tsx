import { Cable, Database, KeyRound, Workflow } from "lucide-react";
import { z } from "zod";
import { Badge } from "@/app/_ui/badge";
import { count } from "@/app/_ui/format";
import { Section } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { withQuery } from "@/app/_ui/query";
import { Segmented } from "@/app/_ui/segmented";
import { EmptyState } from "@/app/_ui/states";
import { Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { grantableIn, mostGrantable } from "@/lib/access/grants";
import { LEVEL_DETAILS } from "@/lib/access/levels";
import { may } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { pagesOf } from "@/lib/links";
import { currentSeats, load } from "@/lib/transports/web/dashboard";
import { ChangePermissions, Revoke } from "./connection-actions";
import type { ListedConnection } from "./connection-fields";
import { NewToken } from "./new-token";
import { ReachSheet } from "./reach-sheet";

const KINDS = { oauth: "OAuth", token: "Token", api_key: "API key" };

function Identity({
  connection: { name, kind, status, owner, expiresAt },
  mine,
}: {
  connection: ListedConnection;
  mine: boolean;
}) {
  return (
    <>
      <span className="mr-1.5 font-medium wrap-anywhere">{name}</span>
      {status === "expired" && <Badge tone="warn">Expired</Badge>}
      {status === "revoked" && <Badge>Revoked</Badge>}
      <p className="text-xs text-muted">
        {KINDS[kind]}
        {!mine && ` · ${owner?.name ?? "A former member"}`}
        {status === "active" && " · "}
        {status === "active" &&
          (expiresAt ? (
            <>
              Expires <Time value={expiresAt} style="day" />
            </>
          ) : (
            "Never expires"
          ))}
      </p>
    </>
  );
}

function Permissions({ level, effectiveLevel, allowSecrets, dataStoreData, workflowIds }: ListedConnection) {
  return (
    <span className="flex flex-wrap items-center gap-1.5 max-md:justify-end">
      <span className="mr-0.5 whitespace-nowrap">{LEVEL_DETAILS[effectiveLevel].label}</span>
      {effectiveLevel !== level && <Badge>Cut from {LEVEL_DETAILS[level].label} by role</Badge>}
      {allowSecrets && (
        <Badge tone="warn" icon={KeyRound}>
          Uses secrets
        </Badge>
      )}
      {dataStoreData !== "none" && (
        <Badge icon={Database}>{dataStoreData === "read" ? "Reads data" : "Writes data"}</Badge>
      )}
      {workflowIds && <Badge icon={Workflow}>{count(workflowIds.length, "workflow")}</Badge>}
    </span>
  );
}

interface Props extends Pick<WorkspacePage, "searchParams"> {
  seat: Seat;
  /** The person's own, and not everyone's. */
  mine?: boolean;
}

export async function Connections({ seat, searchParams, mine = false }: Props) {
  const teamId = seat.workspace.id;
  const { cursor, show } = readFilters({ cursor: z.guid(), show: z.literal("all") }, await searchParams);
  const { items, nextCursor } = await load("list_connections", { teamId, mine, cursor, includeRevoked: !!show });
  const path = pagesOf(teamId)[mine ? "accountMcp" : "mcpSettings"];
  const most = may(seat, "connect") ? mostGrantable(seat) : null;
  const views = [
    { label: "Current", href: path, current: !show },
    { label: "With revoked", href: withQuery(path, { show: "all" }), current: !!show },
  ];
  return (
    <Section
      title={mine ? "Your connections" : "Connections"}
      description="Each may do only what both its level and its owner’s role allow."
      actions={
        <>
          <Segmented label="Connections shown" options={views} />
          {most && <NewToken teamId={teamId} workspaces={grantableIn(await currentSeats())} />}
        </>
      }
    >
      <Table
        label="Connections"
        rows={items}
        rowKey={({ connectionId }) => connectionId}
        empty={
          <EmptyState icon={Cable} title={show ? "No connections yet" : "No client is connected"}>
            {most
              ? "Make a token, and paste its lines into Claude Code, Cursor or VS Code."
              : "A viewer cannot connect a client. An admin can make you a member."}
          </EmptyState>
        }
        columns={[
          { header: "Connection", cell: (connection) => <Identity connection={connection} mine={mine} /> },
          { header: "Permissions", cell: Permissions },
          {
            header: "Last used",
            className: "whitespace-nowrap text-muted",
            cell: ({ lastUsedAt }) => (lastUsedAt ? <Time value={lastUsedAt} /> : "Never"),
          },
          {
            header: "Actions",
            unlabelled: true,
            cell: (connection) =>
              connection.status !== "revoked" && (
                <div className="flex gap-1 max-md:flex-wrap md:justify-end">
                  <ReachSheet connectionId={connection.connectionId} name={connection.name} />
                  {most && <ChangePermissions connection={connection} most={most} />}
                  <Revoke connection={connection} />
                </div>
              ),
          },
        ]}
      />
      <Paging nextCursor={nextCursor} />
    </Section>
  );
}
