import Link from "next/link";
import type { ReactNode } from "react";
import { Status } from "@/app/_ui/badge";
import { count, formatDay } from "@/app/_ui/format";
import { Table } from "@/app/_ui/table";
import type { Standing } from "@/lib/insights/reviews/standing";
import { testName } from "@/lib/insights/wording";
import { pagesOf } from "@/lib/links";
import { Muted } from "../_lists/cells";
import { type Decision, STATUSES } from "./status";
import { UpdateDecision } from "./update-decision";

function HowItDoes({ failingSince, runs, failures, flakes }: Standing) {
  if (failingSince)
    return <Status tone="bad">Failing{runs > 0 && `, ${failures} of ${count(runs, "run")} since`}</Status>;
  if (runs === 0) return <Status>Has not run since</Status>;
  if (flakes > 0)
    return (
      <Status tone="warn">
        Flaky, {flakes} of {count(runs, "run")} since
      </Status>
    );
  return (
    <Status tone="good">
      Passing, {runs - failures} of {count(runs, "run")} since
    </Status>
  );
}

interface Props {
  label: string;
  teamId: string;
  decisions: Decision[];
  /** The review that shows them. Those of any other name theirs. */
  reviewId?: string;
  empty?: ReactNode;
}

export function Decisions({ label, teamId, decisions, reviewId, empty }: Props) {
  const pages = pagesOf(teamId);
  return (
    <Table
      label={label}
      rows={decisions}
      rowKey={({ decisionId }) => decisionId}
      empty={empty}
      columns={[
        {
          header: "Decision",
          className: "wrap-anywhere md:w-1/3",
          cell: (decision) => (
            <>
              <p className="font-medium">{decision.text}</p>
              {decision.note && <p>{decision.note}</p>}
              {decision.reviewId !== reviewId && (
                <Link
                  href={pages.qualityReview(decision.reviewId)}
                  prefetch={false}
                  className="text-xs text-muted hover:underline"
                >
                  {decision.reviewTitle}
                </Link>
              )}
            </>
          ),
        },
        { header: "Owner", className: "wrap-anywhere", cell: ({ owner }) => owner },
        { header: "Due", className: "whitespace-nowrap", cell: ({ dueOn }) => formatDay(dueOn) },
        {
          header: "Status",
          cell: ({ status, overdue }) =>
            overdue ? (
              <Status tone="warn">Overdue</Status>
            ) : (
              <Status tone={STATUSES[status].tone}>{STATUSES[status].label}</Status>
            ),
        },
        {
          header: "Its test now",
          cell: ({ test }) =>
            test ? (
              <div>
                <HowItDoes {...test} />
                <Link
                  href={pages.testHistory(test.testId)}
                  prefetch={false}
                  className="line-clamp-1 text-xs/6 text-muted wrap-anywhere hover:underline"
                >
                  {testName(test)}
                </Link>
              </div>
            ) : (
              <Muted />
            ),
        },
        {
          header: "Update",
          unlabelled: true,
          className: "w-px",
          cell: (decision) => <UpdateDecision decision={decision} />,
        },
      ]}
    />
  );
}
