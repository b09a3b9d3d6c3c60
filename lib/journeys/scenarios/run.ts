import { z } from "zod";
import { LIMITS } from "@/lib/limits";
import { ACTION_TYPES } from "../model/action";
import type { Form } from "../model/form";
import { eventSchema, STATUSES, TASK_STATUSES, type Status } from "../run/events";
import { find, valueAt } from "./assert";
import { cutShort } from "./cut-short";
import { play, type Played, type Player } from "./play";
import type { Scenario } from "./schema";

const VERDICTS = ["passed", "failed", "incomplete", "notAsserted"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const resultSchema = z.object({
  id: z.string(),
  verdict: z.enum(VERDICTS),
  execution: z.object({
    status: z.enum(STATUSES),
    message: z.string().optional(),
    pageId: z.string().optional().describe("Where it ended."),
    route: z.array(z.string()).describe("The IDs of the pages shown."),
    transitions: z.number(),
  }),
  assertions: z.array(
    z.object({ kind: z.string(), outcome: z.enum(["passed", "failed", "unknown"]), actual: z.unknown().optional() }),
  ),
  incomplete: z.array(z.string()).describe("Why the evidence falls short."),
  validation: z.array(
    z.object({
      pageId: z.string(),
      fieldId: z.string(),
      repeatIndex: z.number().optional(),
      part: z.string().optional(),
      code: z.string(),
      message: z.string(),
    }),
  ),
  actions: z.array(
    z.object({
      actionId: z.string(),
      type: z.enum(ACTION_TYPES),
      pageId: z.string(),
      invocation: z.number(),
      payload: z.unknown(),
      mock: z.enum(["scenario", "configured"]).optional(),
      result: z.unknown().optional(),
    }),
  ),
  tasks: z.record(z.string(), z.enum(TASK_STATUSES)),
  unusedAnswers: z.array(z.string()).describe("Fields and rows that were never shown."),
  values: z.record(z.string(), z.unknown()).optional(),
  trace: z.array(eventSchema).optional(),
  truncated: z.array(z.string()).optional().describe("What was cut short. Run the scenario alone to see more."),
});
export type ScenarioResult = z.infer<typeof resultSchema>;

const UNFINISHED: Status[] = ["needsInput", "needsMock", "limitReached"];

/** What happened, and apart from that, what the assertions establish. */
export function judge(scenario: Scenario, played: Played): ScenarioResult {
  const { journey, script, status, message, transitions, stepsUsed } = played;
  const { assertions = [], steps = [], output } = scenario;
  const { route } = journey;
  const { ended } = journey;
  const findings = assertions.map((assertion) => ({ assertion, ...find(assertion, played, route) }));
  const values = output?.values && Object.fromEntries(output.values.map((path) => [path, valueAt(journey, path)]));
  // A named condition can fail as it is read.
  const unread = journey.ended === ended ? undefined : journey.ended?.message;

  const isUnfinished = UNFINISHED.includes(status);
  const short = cutShort(played, assertions);
  const isVacuous = ({ assertion, holds, final }: (typeof findings)[number]) =>
    holds && !final && short?.couldChange(assertion);
  const outcomeOf = (finding: (typeof findings)[number]) => {
    const isUnknown = journey.unsupported.size > 0 || (isUnfinished && !finding.final) || isVacuous(finding);
    return isUnknown ? "unknown" : finding.holds ? "passed" : "failed";
  };
  const outcomes = findings.map(outcomeOf);

  const incomplete = [...journey.unsupported];
  if (unread) incomplete.push(unread);
  if (short && findings.some(isVacuous)) incomplete.push(short.message);
  const isUnforeseen = status === "error" && !assertions.some(({ kind }) => kind === "status");
  if (isUnfinished || isUnforeseen) incomplete.push(message ?? status);
  else if (stepsUsed < steps.length)
    incomplete.push(`steps[${stepsUsed}] never applied: its page was not shown as it says.`);

  const unproven = incomplete.length > 0 ? "incomplete" : assertions.length === 0 ? "notAsserted" : "passed";
  const trace = output?.detail === "trace" ? journey.events.slice(0, LIMITS.journeyEvents) : undefined;
  return {
    id: scenario.id,
    verdict: outcomes.includes("failed") ? "failed" : unproven,
    execution: { status, message, pageId: journey.walk?.at.page.id, route, transitions },
    assertions: findings.map((finding) => {
      const outcome = outcomeOf(finding);
      return { kind: finding.assertion.kind, outcome, actual: outcome === "passed" ? undefined : finding.actual };
    }),
    incomplete,
    validation: journey.validation,
    actions: journey.calls.made,
    tasks: Object.fromEntries(journey.walk?.tasks ?? []),
    unusedAnswers: script.unused,
    values,
    trace,
    truncated: trace && trace.length < journey.events.length ? ["trace"] : undefined,
  };
}

/** The scenario must have passed `checkScenario`. */
export const runScenario = async (form: Form, scenario: Scenario, pace: Player["pace"] = () => true) =>
  judge(scenario, await play(form, scenario, { pace }));
