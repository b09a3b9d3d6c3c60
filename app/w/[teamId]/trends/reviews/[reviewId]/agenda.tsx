import { loadAll } from "@/app/_ui/all-pages";
import { Section } from "@/app/_ui/page";
import { pagesOf } from "@/lib/links";
import { load } from "@/lib/transports/web/dashboard";
import { DecideButton } from "../../_decisions/decision-dialog";
import { Decisions } from "../../_decisions/decisions";
import { Nothing } from "../../_lists/cells";
import { durationPart, leadParts, type Part, rankingParts } from "../../_sections/parts";

/** A review in the order of its meeting: what became of earlier decisions, the frozen figures, and the new decisions. */
export async function loadAgenda(teamId: string, reviewId: string) {
  const [review, earlier, made] = await Promise.all([
    load("get_quality_review", { teamId, reviewId }),
    loadAll((page) => load("list_quality_decisions", { teamId, carriedInto: reviewId, ...page })),
    loadAll((page) => load("list_quality_decisions", { teamId, reviewId, ...page })),
  ]);
  const { figures } = review;
  const scope = { teamId, ...review.question, frozenAt: review.frozenAt };
  const done = earlier.filter(({ status }) => status === "done").length;
  const overdue = earlier.filter((decision) => decision.overdue).length;
  const tally = `${done} of ${earlier.length} done, ${overdue} overdue, as they stand now.`;
  const parts: Part[] = [
    {
      title: "Earlier decisions",
      blank: earlier.length === 0,
      content: (
        <Section title="Earlier decisions" description={tally}>
          <Decisions label="Earlier decisions" teamId={teamId} decisions={earlier.toReversed()} />
        </Section>
      ),
    },
    ...leadParts(scope, figures),
    ...rankingParts(scope, figures.rankings),
    durationPart(scope, figures.trends),
    {
      title: "Decisions",
      content: (
        <Section title="Decisions" description="The next review opens with these." actions={<DecideButton />}>
          <Decisions
            label="Decisions"
            teamId={teamId}
            reviewId={reviewId}
            decisions={made.toReversed()}
            empty={<Nothing>Nothing has been decided yet.</Nothing>}
          />
        </Section>
      ),
    },
  ];
  return {
    review,
    scope,
    path: pagesOf(teamId).qualityReview(reviewId),
    parts: parts.filter(({ blank }) => !blank),
    decided: made.length,
    owned: [...earlier, ...made, ...figures.rankings.owners.items],
  };
}
