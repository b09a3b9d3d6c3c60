import { Inbox } from "lucide-react";
import { redirect } from "next/navigation";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { Card, PageHeader, Section } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { Notice } from "@/app/_ui/notice";
import { EmptyState } from "@/app/_ui/states";
import { may } from "@/lib/access/permissions";
import * as fields from "@/lib/fields";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { ApprovalCard } from "./approval-card";
import { ReviewCard } from "./review-card";

export const metadata = { title: "Inbox" };

const NONE = { items: [], nextCursor: null };
const id = fields.id("");

export default async function InboxPage({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const seat = await seatIn(teamId);
  const query = readFilters({ approval: id, approvalsFrom: id, reviewsFrom: id }, await searchParams);
  const mayApprove = may(seat, "approve");
  const approvals = mayApprove
    ? await load("list_approvals", { teamId, approvalId: query.approval, cursor: query.approvalsFrom })
    : NONE;
  const reviews =
    may(seat, "answer") && !query.approval ? await load("list_reviews", { teamId, cursor: query.reviewsFrom }) : NONE;

  // The last of a later page has been answered, and earlier pages may hold more.
  const isPastEnd = (cursor: string | undefined, { items }: { items: unknown[] }) => cursor && items.length === 0;
  if (isPastEnd(query.approvalsFrom, approvals) || isPastEnd(query.reviewsFrom, reviews))
    redirect(pagesOf(teamId).inbox);
  return (
    <>
      <PageHeader
        title="Inbox"
        description="What waits for a person. No connection can answer these."
        back={query.approval ? { href: pagesOf(teamId).inbox, label: "All that waits" } : undefined}
      />
      {approvals.items.length > 0 && (
        <Section
          title="Requests to use secrets"
          description="An approval covers one run, of that input, on those revisions."
        >
          {approvals.items.map((approval) => (
            <ApprovalCard key={approval.approvalId} teamId={teamId} approval={approval} />
          ))}
          <Paging nextCursor={approvals.nextCursor} param="approvalsFrom" label="Pages of requests" />
        </Section>
      )}
      {reviews.items.length > 0 && (
        <Section title="Human Reviews" description="Each run goes on for real as soon as you answer.">
          {reviews.items.map((review) => (
            <ReviewCard key={review.reviewId} teamId={teamId} review={review} />
          ))}
          <Paging nextCursor={reviews.nextCursor} param="reviewsFrom" label="Pages of reviews" />
        </Section>
      )}
      {query.approval && approvals.items.length === 0 && (
        <Notice title={mayApprove ? "This workspace has no such request" : "Only an admin can decide this request"}>
          {mayApprove ? "Its run may have been deleted." : "Send this page's link to one. It is in their Inbox too."}
        </Notice>
      )}
      {!query.approval && approvals.items.length + reviews.items.length === 0 && (
        <Card>
          <EmptyState icon={Inbox} title="Nothing waits for you">
            Human Review steps ask here, and so does a test that needs an admin to allow its secrets.
          </EmptyState>
        </Card>
      )}
      <AutoRefresh seconds={10} />
    </>
  );
}
