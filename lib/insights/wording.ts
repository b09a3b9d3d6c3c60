// Words that the pages and the weekly summary share. A rate is 0 to 1.
import type { Actor } from "@/lib/activity/entry";
import type { Suspect } from "./suspect";
import type { Test } from "./tests";

/** Rounding never turns a rate with a failure in it into 100%, nor one with a pass in it into 0%. */
const percent = (rate: number) =>
  rate > 0 && rate < 1 ? Math.min(99.9, Math.max(0.1, +(100 * rate).toFixed(1))) : 100 * rate;

export const formatRate = (rate: number | null) => (rate === null ? "–" : `${percent(rate)}%`);

/** In percentage points, between the two rates as they are shown. Null where either period has no rate. */
export const pointsMoved = (rate: number | null, before: number | null) =>
  rate === null || before === null ? null : +(percent(rate) - percent(before)).toFixed(1);

export function describeMove(rate: number | null, before: number | null) {
  const points = pointsMoved(rate, before);
  if (points === null) return rate === null ? "No results to judge" : "No results in the period before";
  if (points === 0) return "Level with the period before";
  const size = Math.abs(points);
  return `${points > 0 ? "Up" : "Down"} ${size} ${size === 1 ? "point" : "points"} from ${formatRate(before)}`;
}

export const testName = ({ name, parameters }: Pick<Test, "name" | "parameters">) =>
  parameters ? `${name} (${parameters})` : name;

export const describeActor = ({ name, connectionName }: Actor) =>
  connectionName ? `${name} through ${connectionName}` : name;

/** Only a hash is cut short: a report may name its commit in other ways. */
export const shortCommit = (commit: string) => (/^[\da-f]{12,}$/i.test(commit) ? commit.slice(0, 7) : commit);

export function describeSuspect({ kind, revision, workflowName, commit }: Suspect) {
  if (kind === "revision") return `Revision ${revision} of ${workflowName}`;
  if (kind === "form") return `Revision ${revision} of the form`;
  return kind === "case" ? "An edit of the case" : `Commit ${shortCommit(commit ?? "")}`;
}

export const CHANGE_LABELS = {
  newlyFailing: "Newly failing",
  fixed: "Fixed",
  newlyFlaky: "Newly flaky",
  new: "New",
  noLongerRunning: "No longer running",
};
