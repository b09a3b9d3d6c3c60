// The top of the Trends page and of a review: how the period went, and what changed in it.
import { count, formatNumber } from "@/app/_ui/format";
import { Section } from "@/app/_ui/page";
import { Stat, Stats } from "@/app/_ui/stat";
import type { ChangeKind } from "@/lib/insights/changes";
import type { Figures } from "@/lib/insights/reviews/figures";
import { CHANGE_LABELS, formatRate } from "@/lib/insights/wording";
import { ChartSection } from "../../_charts/chart-section";
import { Move } from "../_lists/cells";
import { Ranked } from "../_lists/ranked";
import { formatPeriod, linksOf, type Scope } from "../scope";
import { plotsOf, resultsIn } from "./plots";

type Props<Part extends keyof Figures> = Pick<Figures, Part> & { scope: Scope };

export function PassRate({ scope, trends, marks }: Props<"trends" | "marks">) {
  const { total, previous, workInProgress, timeZone } = trends;
  const links = linksOf(scope);
  const uncounted = total.skipped + total.notAsserted;
  const description = [
    `${formatPeriod(trends)}, against ${formatPeriod(previous)}. Time zone: ${timeZone.replaceAll("_", " ")}.`,
    marks.count > marks.items.length && `Only the newest ${count(marks.items.length, "change")} have marks.`,
  ];
  return (
    <ChartSection
      name="rate"
      plot={plotsOf(scope, trends).rate(marks.items, previous.passRate)}
      description={description.filter(Boolean).join(" ")}
    >
      <Stats>
        <Stat
          label={scope.workInProgress ? "Work in progress" : "Pass rate"}
          value={formatRate(total.passRate)}
          href={links.results()}
        >
          <Move rate={total.passRate} before={previous.passRate} />
        </Stat>
        <Stat label="Passed" value={formatNumber(total.passed)} href={links.results({ outcome: "passed" })}>
          {uncounted > 0 ? `${formatNumber(uncounted)} skipped or not asserted` : "None skipped"}
        </Stat>
        <Stat
          label="Did not pass"
          value={formatNumber(total.failed + total.errored + total.incomplete)}
          href={links.results({ outcome: "failures" })}
        >
          {(["failed", "errored", "incomplete"] as const)
            .flatMap((outcome) => (total[outcome] > 0 ? `${formatNumber(total[outcome])} ${outcome}` : []))
            .join(", ") || "No failures"}
        </Stat>
        {!scope.workInProgress && (
          <Stat
            label="Work in progress"
            value={formatRate(workInProgress.passRate)}
            href={links.trends({ workInProgress: "true" })}
          >
            {count(resultsIn(workInProgress), "result")}, counted apart
          </Stat>
        )}
      </Stats>
    </ChartSection>
  );
}

export function WhatChanged({ scope, changes }: Props<"changes">) {
  return (
    <>
      <Section title="What changed">
        <Stats>
          {(Object.keys(CHANGE_LABELS) as ChangeKind[]).map((kind) => (
            <Stat
              key={kind}
              label={CHANGE_LABELS[kind]}
              value={formatNumber(changes[kind].count)}
              href={linksOf(scope).list(kind)}
            />
          ))}
        </Stats>
      </Section>
      {changes.newlyFailing.count > 0 && <Ranked name="newlyFailing" scope={scope} ranking={changes.newlyFailing} />}
    </>
  );
}

export const SIDE_BY_SIDE = "grid gap-6 empty:hidden xl:grid-cols-2 print:grid-cols-2";

const OTHER_KINDS = ["fixed", "newlyFlaky", "new", "noLongerRunning"] as const;

export const otherChangesIn = (changes: Figures["changes"]) => OTHER_KINDS.filter((kind) => changes[kind].count > 0);

export function OtherChanges({ scope, changes }: Props<"changes">) {
  return (
    <div className={SIDE_BY_SIDE}>
      {otherChangesIn(changes).map((kind) => (
        <Ranked key={kind} brief name={kind} scope={scope} ranking={changes[kind]} />
      ))}
    </div>
  );
}
