import { SaxesParser } from "saxes";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { nextTurn } from "@/lib/turns";
import {
  asDuration,
  asMessage,
  asName,
  asTime,
  type Report,
  type ReportedTest,
  requireRoomFor,
  SUITE_SEPARATOR,
  unreadable,
} from "./report";

type Attributes = Partial<Record<string, string>>;

/** What a suite hands down to the suites and cases inside it. */
type Inherited = Pick<ReportedTest, "suite" | "browser" | "ranAt" | "owner">;

/** A case's verdicts, from the weakest to the strongest. The first two are tries that a retry made good. */
const VERDICTS = new Map<string, ReportedTest["outcome"]>([
  ["flakyFailure", "passed"],
  ["flakyError", "passed"],
  ["skipped", "skipped"],
  ["failure", "failed"],
  ["error", "errored"],
]);
const STRENGTH = [...VERDICTS.keys()];

/** For the runners that give the verdict as a `status` or `result`, without an element. */
function statedVerdict({ status = "", result = "" }: Attributes) {
  const stated = `${status} ${result}`;
  if (/\b(notrun|disabled|skipped|ignored|pending|suppressed|untested)\b/i.test(stated)) return "skipped";
  if (/\bfail(ed|ure)?\b/i.test(stated)) return "failure";
  return /\berror(ed)?\b/i.test(stated) ? "error" : "";
}

// Playwright puts its project's name where others put the machine's.
const BROWSER = /^((mobile|desktop|google|microsoft) )?(chromium|chrome|firefox|webkit|safari|(ms)?edge)$/i;

/** No time or duration is longer, and the patterns that read them take quadratic time. */
const TIME_CHARS = 64;

/** The format gives no zone. Most CI machines keep UTC. */
const timeOf = (timestamp = "") =>
  timestamp.length <= TIME_CHARS && /^\d{4}-\d\d-\d\d[T ]\d/.test(timestamp)
    ? asTime(Date.parse(/T.*[Z+-]/.test(timestamp.replace(" ", "T")) ? timestamp : `${timestamp}Z`))
    : undefined;

/** Seconds as the writer's locale spells them: the last mark is the decimal one. */
const durationOf = (time = "") =>
  asDuration(
    1000 *
      parseFloat(
        time
          .slice(0, TIME_CHARS)
          .replace(/[.,\s](?=.*[.,])/g, "")
          .replace(",", "."),
      ),
  );

// Runners copy control characters from a test's output, although XML forbids them.
const ESCAPE = /\u001b|&#0*27;|&#x0*1b;/gi; // eslint-disable-line no-control-regex
const FORBIDDEN = /[^\t\n\r -\ufffd]|&#0*(?:[0-8]|1[124-9]|2\d|3[01]);|&#x0*(?:[0-8bcef]|1[\da-f]);/gi;

/** About one slice of work. */
const CHUNK_CHARS = 32 * 1024;

export async function readJunit(text: string, workspaceId: string): Promise<Report> {
  const report: Report = { format: "junit", tests: [], claimed: 0 };
  const parser = new SaxesParser();
  const open: string[] = [];
  const suites: Inherited[] = [];
  let test: ReportedTest | undefined;
  let verdict = { element: "", attributes: {} as Attributes, text: "", depth: 0 };

  function openSuite(element: string, { name, timestamp, hostname = "", tests }: Attributes) {
    const outer = suites.at(-1) ?? { suite: "", browser: "" };
    // The name of <testsuites> is that of the run, which often holds its date or number.
    const own = element === "testsuite" ? asName(name) : "";
    suites.push({
      ...outer,
      suite: [outer.suite, own].filter(Boolean).join(SUITE_SEPARATOR).slice(-LIMITS.testNameChars),
      browser: BROWSER.test(hostname) ? hostname : outer.browser,
      ranAt: timeOf(timestamp) ?? outer.ranAt,
    });
    report.claimed = Math.max(report.claimed, Number(tests) || 0);
  }

  function openCase(attributes: Attributes, suite: Inherited) {
    const className = asName(attributes.classname ?? attributes.class);
    const name = asName(attributes.name) || className;
    if (!name) throw unreadable(`The <testcase> on line ${parser.line} has no name.`);
    requireRoomFor(report.tests.length + 1);
    verdict = { element: statedVerdict(attributes), attributes: {}, text: "", depth: 0 };
    test = {
      ...suite,
      className,
      name,
      parameters: asName(attributes.value_param ?? attributes.type_param),
      outcome: "passed",
      flaky: false,
      ranAt: timeOf(attributes.timestamp) ?? suite.ranAt,
      durationMs: durationOf(attributes.time),
    };
  }

  function closeCase(ended: ReportedTest) {
    const { element, attributes, text } = verdict;
    const outcome = VERDICTS.get(element) ?? "passed";
    const why = element && {
      cause: asName(attributes.type) || undefined,
      message: asMessage(attributes.message, text),
    };
    report.tests.push({ ...ended, outcome, flaky: element.startsWith("flaky"), ...why });
    test = undefined;
  }

  parser.on("opentag", ({ name: element, attributes }) => {
    const [suite, parent] = [suites.at(-1), open.at(-1)];
    if (open.push(element) > LIMITS.jsonDepth) {
      const message = `The report nests deeper than the limit of ${LIMITS.jsonDepth} levels.`;
      throw new Refusal("LIMIT_EXCEEDED", message, "Flatten its suites.");
    }
    if (element === "testsuite" || element === "testsuites") openSuite(element, attributes);
    else if (!suite) throw unreadable(`This is XML but not JUnit: it begins with <${element.slice(0, 80)}>.`);
    else if (element === "testcase") {
      if (test) throw unreadable(`The <testcase> on line ${parser.line} is inside another.`);
      openCase(attributes, suite);
    } else if (element === "property") {
      const key = attributes.name?.toLowerCase();
      if (key === "owner" || key === "browser") (test ?? suite)[key] = asName(attributes.value);
    } else if (VERDICTS.has(element)) {
      // An error in a suite's set-up belongs to no case, and must not pass unseen.
      const isSuites =
        (parent === "testsuite" || parent === "testsuites") && (element === "error" || element === "failure");
      if (isSuites) openCase({ name: "(suite set-up)" }, suite);
      // A case that failed outside its retries is failed; an element also outranks a mere status.
      if (test && (!verdict.depth || STRENGTH.indexOf(element) > STRENGTH.indexOf(verdict.element)))
        verdict = { element, attributes, text: "", depth: open.length };
    }
  });
  parser.on("closetag", ({ name: element }) => {
    if (open.length === verdict.depth) verdict.depth = Infinity;
    open.pop();
    if (element === "testsuite" || element === "testsuites") suites.pop();
    else if (test && !open.includes("testcase")) closeCase(test);
  });
  for (const event of ["text", "cdata"] as const) {
    parser.on(event, (part) => {
      const isVerdicts = verdict.depth > 0 && open.length >= verdict.depth && !open.at(-1)?.startsWith("system-");
      if (isVerdicts && verdict.text.length < LIMITS.resultMessageChars) verdict.text += part;
    });
  }

  let atEnd = false;
  parser.on("error", ({ message }) => {
    if (!atEnd) throw unreadable(`The XML is malformed at line ${message.replace(":", ", column ").slice(0, 200)}`);
    const inside = open.length > 0 ? ` inside <${open.at(-1)?.slice(0, 80)}>` : "";
    throw unreadable(`The XML is cut off${inside}, at line ${parser.line}.`, "Upload it once the runner has ended.");
  });
  const xml = text.replace(ESCAPE, "␛").replace(FORBIDDEN, "");
  for (let at = 0; at < xml.length; at += CHUNK_CHARS) {
    await nextTurn(workspaceId);
    parser.write(xml.slice(at, at + CHUNK_CHARS));
  }
  atEnd = true;
  parser.close();
  return report;
}
