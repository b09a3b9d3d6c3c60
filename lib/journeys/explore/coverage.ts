import { isFinal, type Form, type Page } from "../model/form";
import type { JourneyEvent } from "../run/events";

/** Names something that a journey can cover: a page shown or skipped, a route taken, an action run. */
export const goalOf = ({ type, pageId, route, detail }: JourneyEvent) => `${type}\n${route ?? detail ?? ""}\n${pageId}`;

export const goalsMet = (events: JourneyEvent[]) =>
  new Set(events.filter(({ type }) => type !== "invalid" && type !== "control").map(goalOf));

/** A final page's routes lead on only where it is skipped. */
export const routesOf = (page: Page) => (isFinal(page) && !page.when ? [] : page.routes);

export function coverageOf(form: Form, met: Set<string>) {
  const pages = [...form.pages.values()];
  const tally = (events: JourneyEvent[]) => ({
    covered: events.filter((event) => met.has(goalOf(event))).length,
    total: events.length,
  });
  return {
    pages: tally(pages.map(({ id }) => ({ type: "shown", pageId: id }))),
    routes: tally(
      pages.flatMap((page): JourneyEvent[] => [
        ...routesOf(page).map((_route, route) => ({ type: "route" as const, pageId: page.id, route })),
        ...(page.when ? [{ type: "skipped" as const, pageId: page.id }] : []),
      ]),
    ),
  };
}
