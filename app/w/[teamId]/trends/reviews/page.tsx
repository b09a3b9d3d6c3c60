import { Presentation } from "lucide-react";
import { z } from "zod";
import { formatNumber } from "@/app/_ui/format";
import { Section } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { EmptyState } from "@/app/_ui/states";
import { type Column, RowLink, Table } from "@/app/_ui/table";
import { may } from "@/lib/access/permissions";
import { formatRate } from "@/lib/insights/wording";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { Decisions } from "../_decisions/decisions";
import { Move, Muted } from "../_lists/cells";
import { readScope } from "../read-scope";
import { formatPeriod } from "../scope";
import { Surroundings } from "../surroundings";
import { TrendsHeader } from "../tabs";
import { NewReview } from "./new-review";

export const metadata = { title: "Reviews" };

type Review = ResultOf<"list_quality_reviews">["items"][number];

const counted = (header: string, key: "newlyFailing" | "fixed" | "flaky"): Column<Review> => ({
  header,
  align: "right",
  cell: ({ headline }) => (headline ? formatNumber(headline[key]) : <Muted />),
});

export default async function Reviews({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const seat = await seatIn(teamId);
  const { cursor, open } = readFilters({ cursor: z.guid(), open: z.guid() }, await searchParams);
  const [reviews, decisions] = await Promise.all([
    load("list_quality_reviews", { teamId, cursor, limit: 20 }),
    load("list_quality_decisions", { teamId, status: "open", cursor: open, limit: 20 }),
  ]);
  const columns: Column<Review>[] = [
    {
      header: "Review",
      cell: (review) => (
        <>
          <RowLink href={pagesOf(teamId).qualityReview(review.reviewId)}>{review.title}</RowLink>
          <p className="text-xs text-muted">
            {formatPeriod(review)} · {review.authorName}
          </p>
        </>
      ),
    },
    { header: "Pass rate", align: "right", cell: ({ headline }) => formatRate(headline?.passRate ?? null) },
    {
      header: "Change",
      align: "right",
      cell: ({ headline }) => (
        <Move brief rate={headline?.passRate ?? null} before={headline?.previousPassRate ?? null} />
      ),
    },
    counted("Newly failing", "newlyFailing"),
    counted("Fixed", "fixed"),
    counted("Flaky", "flaky"),
  ];
  return (
    <Surroundings seat={seat} owned={decisions.items}>
      <TrendsHeader seat={seat} actions={may(seat, "edit") && <NewReview scope={readScope(seat, {}, 7)} />} />
      {decisions.items.length > 0 && (
        <Section title="Open decisions">
          <Decisions label="Open decisions" teamId={teamId} decisions={decisions.items} />
          <Paging nextCursor={decisions.nextCursor} param="open" label="Pages of decisions" />
        </Section>
      )}
      <Section title="Saved reviews">
        <Table
          label="Saved reviews"
          rows={reviews.items}
          rowKey={({ reviewId }) => reviewId}
          columns={columns}
          empty={
            <EmptyState icon={Presentation} title="No reviews yet">
              A review freezes a week’s figures, so that your team can present them, decide who does what, and see next
              time what became of it.
            </EmptyState>
          }
        />
        <Paging nextCursor={reviews.nextCursor} />
      </Section>
    </Surroundings>
  );
}
