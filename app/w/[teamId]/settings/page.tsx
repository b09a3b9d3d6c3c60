import { ActionRow } from "@/app/_account/action-row";
import { ButtonLink } from "@/app/_ui/button";
import { Code } from "@/app/_ui/code";
import { CopyButton } from "@/app/_ui/copy-button";
import { Card, Facts, Section } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { seatIn } from "@/lib/transports/web/dashboard";
import { DeleteWorkspace, LeaveWorkspace, MainBranchForm, WorkspaceForm } from "./general-forms";

export const metadata = { title: "General" };

export default async function General({ params }: WorkspacePage) {
  const seat = await seatIn((await params).teamId);
  const { id, name, timeZone } = seat.workspace;
  const zones = [...new Set(["UTC", timeZone, ...Intl.supportedValuesOf("timeZone")])];
  return (
    <>
      <Section title="Workspace">
        <Card className="divide-y">
          {may(seat, "administer") ? (
            <WorkspaceForm name={name} timeZone={timeZone} zones={zones} />
          ) : (
            <Facts className="p-4" facts={{ Name: name, "Time zone": timeZone }} />
          )}
          {may(seat, "administer") && <MainBranchForm mainBranch={seat.workspace.mainBranch} />}
          <ActionRow
            title="Workspace ID"
            action={
              <span className="flex items-center gap-1">
                <Code>{id}</Code>
                <CopyButton text={id} what="the workspace ID" />
              </span>
            }
          >
            The API calls it teamId.
          </ActionRow>
        </Card>
      </Section>
      <Section title={may(seat, "own") ? "Leave, transfer or delete" : "Your membership"}>
        <Card className="divide-y">
          <ActionRow title="Leave this workspace" action={<LeaveWorkspace name={name} />}>
            Your connections to it end. What you built stays.
          </ActionRow>
          {may(seat, "own") && (
            <>
              <ActionRow
                title="Transfer this workspace"
                action={<ButtonLink href={pagesOf(id).members}>Choose a member</ButtonLink>}
              >
                They become an owner, and you an admin.
              </ActionRow>
              <ActionRow title="Delete this workspace" action={<DeleteWorkspace name={name} />}>
                Everything in it goes, for everyone and for good.
              </ActionRow>
            </>
          )}
        </Card>
      </Section>
    </>
  );
}
