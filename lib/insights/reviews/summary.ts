import { inWorkspace } from "@/db/workspace";
import type { Seat } from "@/lib/access/seat";
import { linkTo } from "@/lib/config";
import { addDays, today } from "@/lib/days";
import { shorten } from "@/lib/engine/values";
import { pagesOf } from "@/lib/links";
import { type Changes, readChanges } from "../changes";
import type { Ranking } from "../rows";
import type { Test } from "../tests";
import { readTrends, type Trends } from "../trends";
import { viewOf } from "../view";
import { CHANGE_LABELS, describeActor, describeMove, describeSuspect, formatRate, testName } from "../wording";
import { type Decision, isOpen, readDecisions } from "./decisions";
import { sharedSeat } from "./figures";
import type { Summary } from "./summary-text";

const LISTED = 5;
const DECISIONS_LISTED = 10;

const number = (value: number) => value.toLocaleString("en-US");

/** A line break in a name could pass for a line of ours. */
const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, " ");

const named = (test: Test) =>
  [test.suite, testName(test), test.browser]
    .filter(Boolean)
    .map((part) => shorten(part, 120))
    .join(" › ");

function rateLines({ total, previous }: Trends) {
  const { passRate, passed, failed, errored, incomplete } = total;
  if (passRate === null) return ["No tests ran on the main line."];
  return [
    `${formatRate(passRate)}. ${describeMove(passRate, previous.passRate)}.`,
    `${number(passed)} passed, ${number(failed)} failed, ${number(errored)} errored, ${number(incomplete)} incomplete.`,
  ];
}

function breakLine({ suspect, ...test }: Changes["newlyFailing"]["items"][number]) {
  const by = suspect?.madeBy ? `, by ${describeActor(suspect.madeBy)}` : "";
  return suspect ? `${named(test)}. ${describeSuspect(suspect)}${by}.` : named(test);
}

const decisionLine = ({ text, owner, dueOn, overdue }: Decision) =>
  `${text} (${owner}, ${overdue ? "overdue since" : "due"} ${dueOn})`;

const listed = <Item>(heading: string, { count, items }: Ranking<Item>, line: (item: Item) => string) => ({
  heading: `${heading}: ${number(count)}`,
  lines: [...items.map(line), ...(count > items.length ? [`And ${number(count - items.length)} more.`] : [])],
});

/** The seven whole days up to yesterday. Its readers may be anyone, so it holds no private workflow and no failure's message. */
export function composeSummary(sender: Seat): Promise<Summary> {
  const seat = sharedSeat(sender);
  const { id, name, timeZone, sample } = seat.workspace;
  const to = addDays(today(timeZone), -1);
  const period = { from: addDays(to, -6), to };
  return inWorkspace(id, async (tx) => {
    const view = await viewOf(tx, seat, period);
    const trends = await readTrends(view);
    const changes = await readChanges(view, { limit: LISTED });
    const open = (await readDecisions(tx, seat, isOpen, DECISIONS_LISTED + 1)).map(decisionLine);
    if (open.length > DECISIONS_LISTED) open[DECISIONS_LISTED] = "And older ones.";
    const sections = [
      { heading: "Pass rate", lines: rateLines(trends) },
      listed(CHANGE_LABELS.newlyFailing, changes.newlyFailing, breakLine),
      ...(["fixed", "newlyFlaky", "noLongerRunning"] as const).map((kind) =>
        listed<Test>(CHANGE_LABELS[kind], changes[kind], named),
      ),
      { heading: "Open decisions", lines: open },
    ];
    return {
      subject: `${name}: ${sample ? "sample data" : "tests"} from ${period.from} to ${period.to}`,
      sections: sections.flatMap(({ heading, lines }) =>
        lines.length > 0 ? { heading, lines: lines.map(oneLine) } : [],
      ),
      link: linkTo(`${pagesOf(id).trends}?${new URLSearchParams(period)}`),
    };
  });
}
