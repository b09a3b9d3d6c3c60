// The parts of a period's story, in order. The Trends page and a review stack them, and a presentation shows one at a time.
import type { ReactNode } from "react";
import { formatDuration } from "@/app/_ui/format";
import type { Figures, Rankings } from "@/lib/insights/reviews/figures";
import type { Trends } from "@/lib/insights/trends";
import { ChartSection } from "../../_charts/chart-section";
import * as lists from "../_lists/all";
import { Ranked } from "../_lists/ranked";
import type { Scope } from "../scope";
import { hasOtherChanges, OtherChanges, PassRate, SIDE_BY_SIDE, WhatChanged } from "./lead";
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
    blank: !hasOtherChanges(changes),
  },
  {
    title: "Results",
    content: <ChartSection name="outcomes" plot={plotsOf(scope, trends).outcomes()} actions={actions} />,
  },
];

export function rankingParts(scope: Scope, rankings: Rankings): Part[] {
  const { failures, timeBroken, owners, causes, flaky } = rankings;
  const passedAll = failures.count === 0;
  const breakdowns = (["workflow", "suite", "browser", "source"] as const)
    .filter((by) => rankings[by].count > 0)
    .map((by) => <Ranked key={by} brief list={lists[by]} scope={scope} ranking={rankings[by]} />);
  return [
    { title: lists.failures.title, content: <Ranked list={lists.failures} scope={scope} ranking={failures} /> },
    {
      title: lists.timeBroken.title,
      content: <Ranked list={lists.timeBroken} scope={scope} ranking={timeBroken} />,
      blank: timeBroken.count === 0,
    },
    {
      title: lists.owners.title,
      content: <Ranked list={lists.owners} scope={scope} ranking={owners} />,
      blank: passedAll,
    },
    {
      title: lists.causes.title,
      content: <Ranked list={lists.causes} scope={scope} ranking={causes} />,
      blank: passedAll,
    },
    { title: lists.flaky.title, content: <Ranked list={lists.flaky} scope={scope} ranking={flaky} /> },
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
