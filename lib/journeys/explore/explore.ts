import type { Form } from "../model/form";
import type { Player } from "../scenarios/play";
import { asScenario, type Attempt } from "./attempt";
import { coverageOf, goalsMet } from "./coverage";
import { domainsOf } from "./domains";
import { findingsOf } from "./findings";
import { search } from "./search";

type Found = Attempt & { goals: Set<string> };

/** How a journey ends is worth a scenario too, unless it only shows that a guessed answer was refused. */
function goalsOf({ played: { journey, status } }: Attempt) {
  const goals = goalsMet(journey.events);
  const isRefusal = status === "validationStopped" || status === "actionFailed";
  return isRefusal ? goals : goals.add(`${status}\n${journey.walk?.at.page.id}`);
}

/** Takes whichever covers most of what is left, until nothing is. Journeys that complete win a tie. */
function fewest(found: Found[], met: Set<string>): Found[] {
  const left = new Set(met);
  const kept: Found[] = [];
  const queue = found.map((one) => ({ one, gain: Infinity }));
  for (let best; left.size > 0 && (best = queue.pop());) {
    // A gain only ever falls, so one that still leads once it is counted again is the best.
    const gain = [...best.one.goals].filter((goal) => left.has(goal)).length;
    if (gain === 0) continue;
    best.gain = gain + (best.one.played.status === "completed" ? 0.5 : 0);
    const rank = queue.findIndex((other) => other.gain > best.gain);
    if (rank >= 0) queue.splice(rank, 0, best);
    else {
      kept.push(best.one);
      for (const goal of best.one.goals) left.delete(goal);
    }
  }
  return kept;
}

/** Scenarios that between them cover all that any answers could, and what is wrong with the form. */
export async function explore(form: Form, today: string, pace: Player["pace"] = () => true) {
  const met = new Set<string>();
  const found: Found[] = [];
  const domains = await domainsOf(form, today, pace);
  const triedAll =
    domains !== undefined &&
    (await search(form, today, domains, pace, (attempt) => {
      if (attempt.played.ranOutOfTime) return true;
      const goals = goalsOf(attempt);
      const known = met.size;
      for (const goal of goals) met.add(goal);
      if (met.size > known) found.push({ ...attempt, goals });
      return false;
    }));
  const exhaustive = triedAll && domains.exact;
  const kept = fewest(found, met).map((one, index) => ({ ...one, id: `route-${index + 1}` }));
  return {
    exhaustive,
    coverage: coverageOf(form, met),
    findings: findingsOf(form, { met, exhaustive, kept }),
    scenarios: kept.map((one) => asScenario(one, one.id)),
  };
}

/** One journey from start to finish that meets nothing unsupported, if there is one. */
export async function findCompletion(form: Form, today: string, pace: Player["pace"]) {
  const domains = await domainsOf(form, today, pace);
  let completed: Attempt | undefined;
  const isIt = (attempt: Attempt) =>
    attempt.played.status === "completed" && attempt.played.journey.unsupported.size === 0;
  if (domains) await search(form, today, domains, pace, (attempt) => isIt(attempt) && Boolean((completed = attempt)));
  return completed && asScenario(completed, "complete");
}
