// The parts of a period's story, in order. The Trends page and a review stack them, and a presentation shows one at a time.
import type { ReactNode } from "react";
import { formatDuration } from "@/app/_ui/format";
import type { Figures, Rankings } from "@/lib/insights/reviews/figures";
import type { Trends } from "@/lib/insights/trends";
import { ChartSection } from "../../_charts/chart-section";
import { LISTS } from "../_lists/all";
import { Ranked } from "../_lists/ranked";
import type { Scope } from "../scope";
import { OtherChanges, otherChangesIn, PassRate, SIDE_BY_SIDE, WhatChanged } from "./lead";
import { plotsOf } from "./plots";

export interface Part {
  title: string;
  content: ReactNode;
  /** It has nothing to tell, so it gets no place of its own. */
  blank?: boolean;
}

export const Parts = ({ parts }: { parts: Part[] }) =>
  parts.map(
    ({ title, content, blank }) =>
      !blank && (
        <div key={title} className="space-y-6 pt-2">
          {content}
        </div>
      ),
  );

export const leadParts = (
  scope: Scope,
  { trends, changes, marks }: Omit<Figures, "rankings">,
  actions?: ReactNode,
): Part[] => [
  { title: "Pass rate", content: <PassRate scope={scope} trends={trends} marks={marks} /> },
  { title: "What changed", content: <WhatChanged scope={scope} changes={changes} /> },
  {
    title: "Other changes",
    content: <OtherChanges scope={scope} changes={changes} />,
    blank: otherChangesIn(changes).length === 0,
  },
  {
    title: "Results",
    content: <ChartSection name="outcomes" plot={plotsOf(scope, trends).outcomes()} actions={actions} />,
  },
];

export function rankingParts(scope: Scope, rankings: Rankings): Part[] {
  const part = (name: keyof Rankings, blank = false): Part => ({
    title: LISTS[name].title,
    content: <Ranked name={name} scope={scope} ranking={rankings[name]} />,
    blank,
  });
  const passedAll = rankings.failures.count === 0;
  const breakdowns = (["workflow", "suite", "browser", "source"] as const)
    .filter((by) => rankings[by].count > 0)
    .map((by) => <Ranked key={by} brief name={by} scope={scope} ranking={rankings[by]} />);
  return [
    part("failures"),
    part("timeBroken", rankings.timeBroken.count === 0),
    part("owners", passedAll),
    part("causes", passedAll),
    part("flaky"),
    { title: "Breakdowns", content: <div className={SIDE_BY_SIDE}>{breakdowns}</div>, blank: breakdowns.length === 0 },
  ];
}

const timesOf = ({ medianMs, p95Ms }: Trends["total"]) =>
  medianMs === null || p95Ms === null
    ? null
    : `median ${formatDuration(medianMs)}, 95th percentile ${formatDuration(p95Ms)}`;

export function durationPart(scope: Scope, trends: Trends): Part {
  const [now, before] = [timesOf(trends.total), timesOf(trends.previous)];
  const description = `Of one test, to within 10%: ${now}.${before ? ` The period before: ${before}.` : ""}`;
  return {
    title: "Duration",
    content: <ChartSection name="duration" plot={plotsOf(scope, trends).duration()} description={description} />,
    blank: now === null,
  };
}
