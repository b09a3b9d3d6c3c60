import { PageHeader } from "@/app/_ui/page";
import { periodOf, readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { AdminsOnly } from "@/app/_ui/states";
import { may } from "@/lib/access/permissions";
import { seatIn } from "@/lib/transports/web/dashboard";
import { ExportButtons } from "./export-buttons";
import { FILTERS, Log } from "./log";

export const metadata = { title: "Activity" };

export default async function Activity({ params, searchParams }: WorkspacePage) {
  const seat = await seatIn((await params).teamId);
  const filters = readFilters(FILTERS, await searchParams);
  const selection = { teamId: seat.workspace.id, ...filters, ...periodOf(filters, seat.workspace.timeZone) };
  return (
    <>
      <PageHeader
        title="Activity"
        description="What people and connections did here, and what they were refused."
        actions={may(seat, "administer") && <ExportButtons selection={selection} />}
      />
      {may(seat, "administer") ? (
        <Log teamId={seat.workspace.id} timeZone={seat.workspace.timeZone} query={await searchParams} />
      ) : (
        <AdminsOnly what="read the activity log" />
      )}
    </>
  );
}
