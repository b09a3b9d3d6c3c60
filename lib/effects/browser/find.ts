import type { Locator, Page } from "playwright-core";
import { describeTarget, quoted } from "@/lib/browser/describe";
import type { Target } from "@/lib/browser/steps";
import { StepFailure } from "@/lib/engine/failure";
import { unlessFrozen } from "./frozen";
import type { Session } from "./session";

/** The step found no single element, so it has done nothing to the page. */
export class NotFound extends StepFailure {
  constructor(message: string, hint?: string) {
    super("STEP_FAILED", message, { hint });
  }
}

export const isTimeout = (error: unknown) => error instanceof Error && error.name === "TimeoutError";
export const isAmbiguous = (error: unknown) => String(error).includes("strict mode violation");

function matches(page: Page, { role, name, label, text = "", partial, frame }: Target, includeHidden = false) {
  const root = frame ? page.getByTitle(frame, { exact: true }).contentFrame() : page;
  const exact = !partial;
  if (role) return root.getByRole(role, { name, exact, includeHidden });
  return label === undefined ? root.getByText(text, { exact }) : root.getByLabel(label, { exact });
}

/** Only what a person could see counts, so a page may keep one menu for phones and another for desktops. */
export function locate(page: Page, target: Target): Locator {
  const visible = matches(page, target).filter({ visible: true });
  return target.nth ? visible.nth(target.nth - 1) : visible;
}

const countOf = (locator: Locator) => unlessFrozen(locator.count().catch(() => 0));

export async function ambiguous(page: Page, target: Target) {
  const count = await countOf(locate(page, target));
  const message = `The page has ${count > 1 ? count : "several"} matches for ${describeTarget(target)}.`;
  return new NotFound(message, "Say which one with nth, or find it in another way.");
}

async function nearMiss(page: Page, target: Target) {
  const anyOne = { ...target, nth: undefined };
  const visible = await countOf(locate(page, anyOne));
  if (visible > 0) return target.nth ? `The page has only ${visible}.` : undefined;
  if (await countOf(matches(page, target, true))) return "It is on the page, but hidden.";
  const wanted = target.name ?? target.label ?? target.text;
  if (wanted && (await countOf(locate(page, { ...anyOne, partial: true }))))
    return `Something matches ${quoted(wanted)} in part, or in another case. Give its whole text, or set partial.`;
}

export const missing = async (page: Page, target: Target, seconds: number) =>
  new NotFound(`Could not find ${describeTarget(target)} within ${seconds} s.`, await nearMiss(page, target));

/** Waits until there is exactly one. The tab that the step before opened or closed may come or go meanwhile. */
export async function find(session: Session, target: Target, seconds: number): Promise<Locator> {
  const { page, newTab } = session;
  const locator = locate(page, target);
  try {
    await locator.waitFor({ timeout: seconds * 1000, signal: newTab });
    return locator;
  } catch (error) {
    if (session.page !== page) return find(session, target, seconds);
    if (isAmbiguous(error)) throw await ambiguous(page, target);
    throw isTimeout(error) ? await missing(page, target, seconds) : error;
  }
}
