import { z } from "zod";
import { isFinal, type Form, type Page } from "../model/form";
import { reachableFrom } from "../model/graph";
import type { JourneyEvent } from "../run/events";
import type { Played } from "../scenarios/play";
import { goalOf, routesOf } from "./coverage";

export const findingSchema = z.object({
  code: z.enum([
    "UNREACHABLE_PAGE",
    "ROUTE_NEVER_TAKEN",
    "NEVER_SKIPPED",
    "DEAD_END",
    "UNKNOWN_FIELD",
    "ERROR",
    "UNSUPPORTED",
  ]),
  pageId: z.string().nullable(),
  message: z.string(),
  certain: z.boolean().describe("False: the search found no way, but did not try everything."),
  scenarioId: z.string().optional().describe("A scenario that shows it."),
});
export type Finding = z.infer<typeof findingSchema>;

interface Explored {
  met: Set<string>;
  exhaustive: boolean;
  kept: { id: string; goals: Set<string>; played: Played }[];
}

/** The pages from which some route that was taken leads to an end, or to a fault that is reported by itself. */
function pagesThatEnd(form: Form, did: (event: JourneyEvent) => boolean, kept: Explored["kept"]) {
  const stuck = kept
    .filter(({ played }) => played.status !== "stopped")
    .map(({ played }) => played.journey.walk?.at.page);
  const ends = new Set<Page | undefined>([undefined, ...stuck]);
  const leadsOn = (page: Page) =>
    isFinal(page) ||
    page.tasks.length > 0 ||
    did({ type: "noRoute", pageId: page.id }) ||
    page.routes.some(({ to }, route) => ends.has(to) && did({ type: "route", pageId: page.id, route }));
  const pages = [...form.pages.values()].reverse();
  for (let known = -1; known < ends.size;) {
    known = ends.size;
    for (const page of pages) if (!ends.has(page) && leadsOn(page)) ends.add(page);
  }
  return ends;
}

export function findingsOf(form: Form, { met, exhaustive, kept }: Explored): Finding[] {
  const findings: Finding[] = [];
  const add = (code: Finding["code"], pageId: string | null, message: string, certain = true, scenarioId?: string) =>
    findings.push({ code, pageId, message, certain, scenarioId });
  const did = (event: JourneyEvent) => met.has(goalOf(event));
  const linked = reachableFrom(form, form.start);
  const ends = pagesThatEnd(form, did, kept);
  const none = exhaustive ? "No answers" : "None of the answers tried";

  for (const page of form.pages.values()) {
    const pageId = page.id;
    const [shown, skipped] = [did({ type: "shown", pageId }), did({ type: "skipped", pageId })];
    if (!linked.has(page)) add("UNREACHABLE_PAGE", pageId, "No route from the start leads to it.");
    else if (!shown) add("UNREACHABLE_PAGE", pageId, `${none} lead to it.`, exhaustive);
    if (!shown && !skipped) continue;
    if (page.when && !skipped)
      add("NEVER_SKIPPED", pageId, `${none} skip it, although it has a condition.`, exhaustive);

    const stranded = kept.find(({ goals }) => goals.has(goalOf({ type: "noRoute", pageId })));
    const then = form.fallback ? `, and the journey jumps to "${form.fallback.id}"` : "";
    if (stranded) add("DEAD_END", pageId, `With some answers none of its routes holds${then}.`, true, stranded.id);
    const untaken = [...routesOf(page).entries()].filter(([route]) => !did({ type: "route", pageId, route }));
    const held = kept.find(({ played }) => played.journey.walk?.at.page === page && played.journey.held?.message);
    if (held && !stranded && untaken.length === page.routes.length)
      add("DEAD_END", pageId, `${none} get past it. ${held.played.message}`, exhaustive, held.id);
    else
      for (const [route, { to }] of untaken)
        add(
          "ROUTE_NEVER_TAKEN",
          pageId,
          `${none} take its route ${route}, to ${to ? `"${to.id}"` : "the end"}.`,
          exhaustive,
        );
    if (shown && !ends.has(page)) add("DEAD_END", pageId, "It leads only into a loop that has no way out.", exhaustive);
  }

  const unsupported = new Set<string>();
  for (const { id, played } of kept) {
    const { status, message = "", journey } = played;
    const pageId = journey.walk?.at.page.id ?? null;
    if (status === "error" || status === "limitReached") add("ERROR", pageId, message, true, id);
    if (status === "deadEnd" && !journey.events.some(({ type }) => type === "noRoute"))
      add("DEAD_END", pageId, message, true, id);
    for (const reason of journey.unsupported)
      if (unsupported.size < unsupported.add(reason).size) add("UNSUPPORTED", null, reason, true, id);
  }
  for (const { code, pageId, message } of form.problems) if (code === "UNKNOWN_FIELD") add(code, pageId, message);
  return findings;
}
