import { ButtonLink } from "@/app/_ui/button";
import { count } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { may } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { pagesOf } from "@/lib/links";
import { load } from "@/lib/transports/web/dashboard";

/** No component, so that its reads can go beside the page's instead of after them. */
export async function noticeOfWaiting(seat: Seat) {
  const teamId = seat.workspace.id;
  const lists = await Promise.all([
    may(seat, "approve") ? load("list_approvals", { teamId }) : null,
    may(seat, "answer") ? load("list_reviews", { teamId }) : null,
  ]);
  const total = lists.reduce((sum, list) => sum + (list?.items.length ?? 0), 0);
  if (total === 0) return null;
  const more = lists.some((list) => list?.nextCursor) ? "More than " : "";
  const action = <ButtonLink href={pagesOf(teamId).inbox}>Open the Inbox</ButtonLink>;
  return <Notice title={`${more}${count(total, "request waits", "requests wait")} for you`} action={action} />;
}
