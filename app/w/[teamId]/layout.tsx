import type { ReactNode } from "react";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { WorkspaceProvider } from "@/app/_ui/workspace";
import { currentSeats, seatIn } from "@/lib/transports/web/dashboard";
import { placesFor } from "./_shell/navigation";
import { Shell } from "./_shell/shell";

export default async function WorkspaceLayout({
  params,
  children,
}: Pick<WorkspacePage, "params"> & { children: ReactNode }) {
  const seat = await seatIn((await params).teamId);
  const { id, name, timeZone } = seat.workspace;
  const workspaces = (await currentSeats()).map(({ workspace }) => ({ id: workspace.id, name: workspace.name }));
  return (
    <WorkspaceProvider teamId={id} timeZone={timeZone}>
      <Shell
        workspace={{ id, name }}
        workspaces={workspaces}
        user={seat.user}
        role={seat.role}
        places={placesFor(seat)}
      >
        {seat.workspace.sample && (
          <p className="rounded-md bg-subtle px-3 py-1.5 text-xs text-muted">
            <strong className="font-medium text-ink">Sample data.</strong> The workflows and cases here work, but their
            history is made up.
          </p>
        )}
        {children}
      </Shell>
    </WorkspaceProvider>
  );
}
