// Plays journeys until every decision has been tried with every value that matters.
//
// A value is a decision only once a condition reads it, and two decisions are one where they agree on all that later
// pages can read. So independent branches add up, and do not multiply. Where answers are read again and again the
// states can still multiply: values never tried at a page go first, the rest are sampled, and a budget ends it.
import { LIMITS } from "@/lib/limits";
import type { Form, Page } from "../model/form";
import { reachableFrom, throughConditions } from "../model/graph";
import { seededRandom } from "../random";
import type { Context } from "../run/context";
import type { Player } from "../scenarios/play";
import { attempt, type Attempt } from "./attempt";
import type { Domains } from "./domains";

type Picks = [name: string, pick: number][];

interface Decision {
  /** The picks read before it are the first `depth` of these. */
  picks: Picks;
  depth: number;
  name: string;
  tried: Set<number>;
  /** The picks tried for this name at this page, in any state. */
  triedHere: Set<number>;
}

function namesReadFrom(form: Form, page: Page): string[] {
  const starts = page.repeat ? [...form.pages.values()].filter(({ repeat }) => repeat === page.repeat) : [page];
  // A task leads back to its list without a route.
  const lists = [...form.pages.values()].filter((list) => list.tasks.length > 0 && reachableFrom(form, list).has(page));
  const ahead = new Set([...starts, ...lists].flatMap((start) => [...reachableFrom(form, start)]));
  return [
    ...throughConditions(
      form,
      [...ahead].flatMap(({ reads }) => [...reads]),
    ),
  ].filter((name) => !form.conditions.has(name));
}

/** `visit` returns true to end the search early. Resolves to whether every decision was tried. */
export async function search(
  form: Form,
  today: string,
  { values }: Domains,
  pace: Player["pace"],
  visit: (attempt: Attempt) => boolean,
) {
  const random = seededRandom();
  const live = new Map<Page, string[]>();
  const decisions = new Map<string, Decision>();
  const triedAt = new Map<string, Set<number>>();
  const reads = new Map<string, number[]>();
  const fresh: Decision[] = [];
  const rest: Decision[] = [];
  let [work, novelties] = [0, 0];

  /** Those read least so far go first, so that one journey tries new branches all along its way. */
  function leastRead(name: string) {
    const counts = reads.get(name);
    if (!counts) return 0;
    const least = Math.min(...counts);
    const picks = counts.flatMap((count, pick) => (count === least ? [pick] : []));
    work += counts.length / 10;
    return picks[random(picks.length)] ?? 0;
  }

  function run(fixed: Picks) {
    const chosen = new Map(fixed);
    const read = new Map<string, number>();
    const picks: Picks = [];
    const pickOf = (name: string) => chosen.get(name) ?? chosen.set(name, leastRead(name)).get(name) ?? 0;

    function onRead(name: string, page: Page, context: Context) {
      const size = values.get(name)?.length ?? 0;
      const isAsked =
        context.has(name) || context.peek(name) !== undefined || page.fields.some(({ id }) => id === name);
      if (size < 2 || read.has(name) || !isAsked) return;
      const names = live.get(page) ?? namesReadFrom(form, page);
      live.set(page, names);
      work += names.length / 10;
      const here = `${page.id}\n${name}`;
      const key = `${here}\n${context.index()}\n${names.map((other) => read.get(other) ?? (context.has(other) ? "?" : "")).join()}`;
      let decision = decisions.get(key);
      if (!decision) {
        const triedHere = triedAt.get(here) ?? new Set();
        triedAt.set(here, triedHere);
        decisions.set(key, (decision = { picks, depth: picks.length, name, tried: new Set(), triedHere }));
        fresh.push(decision);
      }
      const pick = pickOf(name);
      if (!decision.triedHere.has(pick)) novelties++;
      for (const tried of [decision.tried, decision.triedHere]) tried.add(pick);
      const counts = reads.get(name) ?? Array.from({ length: size }, () => 0);
      reads.set(name, counts.with(pick, (counts[pick] ?? 0) + 1));
      read.set(name, pick);
      picks.push([name, pick]);
    }
    return attempt(form, today, (name) => values.get(name)?.[pickOf(name)] ?? "", { pace, onRead });
  }

  function take(decision: Decision, without: Set<number>): Picks | undefined {
    const pick = values.get(decision.name)?.findIndex((_value, index) => !without.has(index)) ?? -1;
    if (pick < 0) return undefined;
    for (const tried of [decision.tried, decision.triedHere]) tried.add(pick);
    return [...decision.picks.slice(0, decision.depth), [decision.name, pick]];
  }

  function next(): Picks | undefined {
    for (let decision; (decision = fresh.at(-1)); fresh.pop()) {
      const picks = take(decision, decision.triedHere);
      if (picks) return picks;
      rest.push(decision);
    }
    while (rest.length > 0) {
      const at = random(rest.length);
      const decision = rest[at] as Decision;
      const picks = take(decision, decision.tried);
      if (picks) return picks;
      rest[at] = rest.at(-1) as Decision;
      rest.pop();
    }
  }

  let isWhole = true;
  for (let picks: Picks | undefined = []; picks;) {
    const before = novelties;
    if (work > LIMITS.explorationWork || !(await pace())) return false;
    const made = await run(picks);
    work += 50 + values.size + made.played.transitions * 5;
    isWhole &&= made.played.status !== "limitReached" && made.played.journey.unsupported.size === 0;
    if (visit(made)) return false;
    // A journey with nothing fixed covers the most at once, so those go on for as long as they find anything new.
    picks = picks.length === 0 && novelties > before ? [] : next();
  }
  return isWhole;
}
