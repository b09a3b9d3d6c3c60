// What a page of trends is about, which is written into every link that leaves it.
import { formatDay } from "@/app/_ui/format";
import { withQuery } from "@/app/_ui/query";
import type { Dimension } from "@/lib/insights/breakdown";
import type { Question } from "@/lib/insights/view";
import { pagesOf } from "@/lib/links";

export interface Scope extends Question {
  teamId: string;
  timeZone: string;
  /** Set for a review's figures. */
  frozenAt?: string;
}

export const RANGES = [7, 14, 30, 90, 365] as const;

/** Stands for the suite or owner with no name, because an empty value in a URL is no filter. */
export const NAMELESS = " ";

export const filterOf = (by: Dimension) => (by === "workflow" ? "workflowId" : by);

export const queryOf = ({ from, to, source, workflowId, suite, browser, workInProgress }: Scope) => ({
  from,
  to,
  source,
  workflowId,
  suite: suite === "" ? NAMELESS : suite,
  browser,
  workInProgress: workInProgress?.toString(),
});

type More = Record<string, string | undefined>;

export function linksOf(scope: Scope) {
  const pages = pagesOf(scope.teamId);
  const { from, to, workInProgress } = queryOf(scope);
  const at = (path: string, more?: More) => withQuery(path, { ...queryOf(scope), ...more });
  return {
    trends: (more?: More) => at(pages.trends, more),
    results: (more?: More) => at(pages.results, more),
    list: (list: string, more?: More) => at(pages.trendList(list), more),
    test: (testId: string) => withQuery(pages.testHistory(testId), { from, to, workInProgress }),
    /** A test's results in the period. */
    resultsOf: (testId: string, more?: More) =>
      at(pages.results, { testId, workInProgress: workInProgress ?? "false", ...more }),
  };
}

export function formatPeriod({ from, to }: { from: string; to: string }) {
  const dated = (date: string) => `${formatDay(date)}, ${date.slice(0, 4)}`;
  if (from === to) return dated(to);
  return `${from.slice(0, 4) === to.slice(0, 4) ? formatDay(from) : dated(from)} to ${dated(to)}`;
}

/** For a page that has no filter bar to show them in. */
export const describeScope = (scope: Scope) =>
  [
    formatPeriod(scope),
    scope.source && `source ${scope.source}`,
    scope.workflowId && "one workflow",
    scope.suite !== undefined && `suite ${scope.suite || "with no name"}`,
    scope.browser && `browser ${scope.browser}`,
    scope.workInProgress && "work in progress",
  ]
    .filter(Boolean)
    .join(" · ");
