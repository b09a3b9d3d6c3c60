import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import { describeExpectation, quoted } from "@/lib/browser/describe";
import type { Expectation } from "@/lib/browser/steps";
import { StepFailure } from "@/lib/engine/failure";
import { ambiguous, isAmbiguous, isTimeout, locate, missing } from "./find";
import { unlessFrozen } from "./frozen";
import { addressOf } from "./navigate";
import type { Stage } from "./stage";

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [10, 250];
/** Even the last look needs time for its answer. */
const LEAST_READ_MS = 2000;

const tidy = (text: string) => text.replace(/\s+/g, " ").trim();

type Read = (element: Locator, options: { timeout: number; signal: AbortSignal }) => Promise<string>;

const presence: Read = async (element) => ((await element.count()) > 0 ? "visible" : "hidden");
const enablement: Read = async (element, options) => ((await element.isEnabled(options)) ? "enabled" : "disabled");
const tick: Read = async (element, options) => ((await element.isChecked(options)) ? "checked" : "unchecked");

const READS: Record<Expectation["that"], Read> = {
  visible: presence,
  hidden: presence,
  enabled: enablement,
  disabled: enablement,
  checked: tick,
  unchecked: tick,
  text: (element, options) => element.innerText(options),
  value: (element, options) => element.inputValue(options),
  count: async (element) => String(await element.count()),
  url: async (element) => element.page().url(),
  title: (element) => element.page().title(),
};

function holds({ that, is = that, partial }: Expectation, actual: string, { baseUrl }: Stage) {
  const wanted = String(is);
  if (partial) return tidy(actual).toLowerCase().includes(tidy(wanted).toLowerCase());
  if (that === "value") return actual === wanted;
  // With no base URL, a path is one on whichever site is open.
  if (that === "url") return actual === addressOf(wanted, baseUrl ?? URL.parse(actual)?.origin ?? null).href;
  return tidy(actual) === tidy(wanted);
}

async function whyNot(page: Page, step: Expectation, actual: string | undefined, stage: Stage) {
  const { target, that, is } = step;
  if (target && (actual === undefined || that === "visible")) return missing(page, target, stage.elementTimeout);
  // A field may have cut a secret short, and what is left would not be masked.
  const shown = that === "value" && stage.secrets.any ? "something else" : quoted(tidy(actual ?? ""));
  const found = that === "count" ? `found ${actual}` : `it was ${is === undefined ? actual : shown}`;
  return new StepFailure("STEP_FAILED", `Expected ${describeExpectation(step)}, but ${found}.`);
}

/** Looks again and again until it holds or the time is up. It sees the page with the secrets masked. */
export async function expectOnPage(step: Expectation, stage: Stage) {
  const { session, elementTimeout, secrets, signal } = stage;
  const deadline = performance.now() + elementTimeout * 1000;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const { page, newTab } = session;
    const element = step.target ? locate(page, step.target) : page.locator(":root");
    const timeout = Math.max(LEAST_READ_MS, deadline - performance.now());
    const actual = await unlessFrozen(READS[step.that](element, { timeout, signal: newTab }), timeout).then(
      secrets.mask,
      async (error: unknown) => {
        if (session.page !== page) return undefined;
        if (step.target && isAmbiguous(error)) throw await ambiguous(page, step.target);
        if (isTimeout(error) || /context was destroyed|frame was detached/i.test(String(error))) return undefined;
        throw error;
      },
    );
    stage.requireLoaded();
    if (actual !== undefined && holds(step, actual, stage)) return;
    if (performance.now() >= deadline) throw await whyNot(page, step, actual, stage);
    await sleep(pause, undefined, { signal });
  }
}
