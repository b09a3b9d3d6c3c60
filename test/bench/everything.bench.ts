// Every operation and page, in a small workspace and in a large one.
import { expect, onTestFinished, test } from "vitest";
import { executablePath, noBrowser } from "../support/browser";
import { connectedTo, startGreenroom } from "../support/greenroom";
import { furnish } from "../support/pages";
import { pastYear } from "./hard-calls";
import { measure, ratio } from "./measure";
import { seeded } from "./seeded";
import { SUBJECTS } from "./subjects";
import { timeTrendsInBrowser } from "./trends-page";
import { visitor } from "./visitor";

const GOAL_MS = 100;
const CALLS = Number(process.env.BENCH_CALLS ?? 20);
const ONLY = new RegExp(process.env.BENCH_ONLY ?? "");

async function enter(url, seededTeam) {
  const team = { ...seededTeam, ...connectedTo(url, seededTeam), url, visitors: { stranger: await visitor(url) } };
  for (const [role, person] of Object.entries(team.people))
    team.visitors[role] = await visitor(url, team.teamId, person);
  const [{ testId }] = (await team.admin.rest("get_worst_tests", pastYear())).items;
  const { reviewId } = await team.admin.rest("create_quality_review", { title: "Sample review", ...pastYear() });
  const given = {
    "[workflowId]": team.workflowIds[0],
    "[planId]": team.planId,
    "[testId]": testId,
    "[reviewId]": reviewId,
  };
  return { ...team, testId, pathOf: await furnish(team, url, given) };
}

/** A read is repeated as it is, and a write is prepared anew each time. */
async function time({ kind, prepare, call, once }, team) {
  if (kind === "write") {
    const counts = once ? { calls: 1, warmUp: 0 } : { calls: Math.ceil(CALLS / 4), warmUp: 1 };
    return measure((args) => call(team, args), { ...counts, prepare: () => prepare(team) });
  }
  const args = await prepare(team);
  return args && measure(() => call(team, args), { calls: CALLS, warmUp: Math.ceil(CALLS / 8) });
}

const printLine = (label, ...cells) =>
  console.log(label.padEnd(62) + cells.map((cell) => `${cell}`.padStart(12)).join(""));
const printHead = (title) => printLine(title, "small p95", "large p95", "large p50", "p50 ratio");
const print = ({ label, small, large }) =>
  printLine(label, small.p95, large.p95, large.p50, ratio(large.p50, small.p50));

function summarize(kind, timed) {
  const slow = timed.filter(({ large }) => large.p95 > GOAL_MS);
  printHead(`${timed.length} ${kind}s, ${slow.length} above ${GOAL_MS} ms. The worst:`);
  timed
    .toSorted((a, b) => b.large.p95 - a.large.p95)
    .slice(0, 10)
    .forEach(print);
  console.log();
}

test("everything", async () => {
  const { database, teams } = await seeded();
  const greenroom = await startGreenroom({ database, env: { GREENROOM_CHROMIUM_PATH: executablePath } });
  onTestFinished(() => greenroom.stop("SIGTERM"));
  const [small, large] = [await enter(greenroom.url, teams.small), await enter(greenroom.url, teams.large)];
  const [timed, failures] = [{ read: [], page: [], write: [] }, []];
  console.log(`Small: ${JSON.stringify(small.size)}\nLarge: ${JSON.stringify(large.size)}`);
  if (!noBrowser && ONLY.test("Trends in Chromium")) console.table(await timeTrendsInBrowser(large));
  printHead("In ms:");
  for (const subject of SUBJECTS.filter(({ label }) => ONLY.test(label))) {
    const { label, kind } = subject;
    try {
      const few = await time(subject, small);
      // Deleting ten million results would take longer than all the rest.
      if (label === "delete_workspace") printLine(label, few.p95, "not timed");
      else if (few) {
        timed[kind].push({ label, small: few, large: await time(subject, large) });
        print(timed[kind].at(-1));
      }
    } catch (error) {
      printLine(label, "failed");
      failures.push(`${label}: ${error.message}`);
    }
    if (label === "stop_all_runs") for (const { admin } of [small, large]) await admin.rest("resume_runs");
  }
  console.log();
  for (const [kind, rows] of Object.entries(timed)) summarize(kind, rows);
  expect(failures).toEqual([]);
}, 7_200_000);
