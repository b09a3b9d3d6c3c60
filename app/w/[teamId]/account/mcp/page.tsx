import { Notice } from "@/app/_ui/notice";
import { Section } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { MCP_PATH } from "@/lib/access/oauth/metadata";
import { may } from "@/lib/access/permissions";
import { linkTo } from "@/lib/config";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { ClientSetup } from "../../_connections/client-setup";
import { Connections } from "../../_connections/connections";
import { LastRefusal } from "../../_connections/reach";

export const metadata = { title: "Your connections" };

export default async function AccountMcp({ params, searchParams }: WorkspacePage) {
  const seat = await seatIn((await params).teamId);
  const teamId = seat.workspace.id;
  const { lastRefusal } = await load("get_last_refusal", { teamId });
  return (
    <>
      {seat.workspace.stopped && (
        <Notice tone="warn" title="An admin has stopped all runs from connections, previews too." />
      )}
      {lastRefusal && <LastRefusal refusal={lastRefusal} />}
      <Connections seat={seat} searchParams={searchParams} mine />
      {may(seat, "connect") && (
        <Section
          title="Connect without a token"
          description="The client sends you here to sign in and choose what it may do."
        >
          <ClientSetup mcpUrl={linkTo(MCP_PATH)} />
        </Section>
      )}
    </>
  );
}
