import { Delete } from "@/app/_ui/delete";
import { count } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { PageHeader } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { seatIn } from "@/lib/transports/web/dashboard";
import { Parts } from "../../_sections/parts";
import { describeScope } from "../../scope";
import { Surroundings } from "../../surroundings";
import { loadAgenda } from "./agenda";
import { PresentButton, PrintButton } from "./buttons";

export const metadata = { title: "Review" };

export default async function Review({ params }: WorkspacePage<"reviewId">) {
  const { teamId, reviewId } = await params;
  const seat = await seatIn(teamId);
  const { review, scope, path, parts, owned, decided } = await loadAgenda(teamId, reviewId);
  const reviews = pagesOf(teamId).qualityReviews;
  const mayDelete = may(seat, review.authorId === seat.user.id ? "answer" : "administer");
  return (
    <Surroundings seat={seat} reviewId={reviewId} owned={owned}>
      <div className="print:[&_a]:hidden print:[&_button]:hidden">
        <PageHeader
          back={{ href: reviews, label: "Reviews" }}
          title={review.title}
          description={
            <>
              {describeScope(scope)} · frozen by {review.authorName} on <Time value={review.frozenAt} />
            </>
          }
          actions={
            <>
              {mayDelete && (
                <Delete
                  operation="delete_quality_review"
                  input={{ reviewId }}
                  noun="review"
                  name={review.title}
                  description={`Its frozen figures${decided > 0 ? ` and its ${count(decided, "decision")}` : ""} go for good. The test results stay.`}
                  then={reviews}
                />
              )}
              <PrintButton />
              <PresentButton href={`${path}/present`} />
            </>
          }
        />
      </div>
      {!review.frozen && (
        <Notice title="These figures were counted just now">
          The frozen ones cover a workflow that has since become private, so you get the same period without it.
        </Notice>
      )}
      <Parts parts={parts} />
    </Surroundings>
  );
}
