import { setTimeout as sleep } from "node:timers/promises";
import type { Locator } from "playwright-core";
import { describeTarget, quoted } from "@/lib/browser/describe";
import type { ExactStep, Target } from "@/lib/browser/steps";
import { StepFailure } from "@/lib/engine/failure";
import type { SecretRef } from "@/lib/engine/host";
import { expectOnPage } from "./expect";
import { ambiguous, find, isAmbiguous, isTimeout, NotFound } from "./find";
import { Frozen, unlessFrozen } from "./frozen";
import { heldUpByPage } from "./loading";
import { addressOf } from "./navigate";
import type { Stage } from "./stage";

const OBSTACLES: [said: RegExp, obstacle: string][] = [
  [/Malformed value|Cannot type text into input/, "the value does not suit that kind of field"],
  [/cannot be filled|not an <input>/, "it is not a text field"],
  [/not a <select>/, "it is not a select element. Click it, then click the option"],
  [/did not find some options/, "it has no such option"],
  [/intercepts pointer events/, "something else covers it"],
  [/not enabled/, "it is disabled"],
  [/not editable/, "it is read-only"],
  [/not stable/, "it keeps moving"],
  [/outside of the viewport/, "it cannot be scrolled into view"],
];

/** Playwright's message is never repeated, because it quotes the value. */
async function onElement(stage: Stage, target: Target, verb: string, work: (element: Locator) => Promise<unknown>) {
  const element = await find(stage.session, target, stage.elementTimeout);
  const [page, began] = [element.page(), performance.now()];
  await work(element).catch(async (error: unknown) => {
    if (error instanceof StepFailure) throw error;
    // A button may close its own tab.
    if (page.isClosed() && page !== stage.session.page) return;
    if (isAmbiguous(error)) throw await ambiguous(page, target);
    // It is done, and only the page that it leads to is slow.
    if (/scheduled navigations/.test(String(error))) return heldUpByPage(stage, began);
    const obstacle = OBSTACLES.find(([said]) => said.test(String(error)))?.[1];
    if (obstacle) throw new StepFailure("STEP_FAILED", `Could not ${verb} ${describeTarget(target)}: ${obstacle}.`);
    throw error;
  });
}

/** A handle belongs to one document, so the page cannot change between the check and the typing. */
async function typeSecret(stage: Stage, element: Locator, value: string, used: readonly SecretRef[]) {
  const handle = await element.elementHandle();
  const frame = handle && (await unlessFrozen(handle.ownerFrame(), stage.elementTimeout * 1000));
  await stage.secrets.release(used, frame?.url() ?? "", stage.session.proxy);
  await handle?.fill(value);
}

async function open(stage: Stage, written: string, used: readonly SecretRef[]) {
  const { session, pageTimeout } = stage;
  const url = addressOf(written, stage.baseUrl);
  if (used.length > 0) await stage.secrets.release(used, url.href, session.proxy);
  await session.page.goto(url.href, { timeout: pageTimeout * 1000 }).catch((error: unknown) => {
    const answer = /Download is starting/.test(String(error)) ? "a file to download" : "no page";
    const what = isTimeout(error) ? `did not load within ${pageTimeout} s` : `answered with ${answer}`;
    throw new StepFailure("STEP_FAILED", `${url.host} ${what}.`);
  });
}

function act(step: ExactStep, stage: Stage, used: readonly SecretRef[]): Promise<unknown> {
  const { session } = stage;
  switch (step.action) {
    case "open":
      return open(stage, step.url, used);
    case "click":
      return onElement(stage, step.target, "click", (element) => (session.touch ? element.tap() : element.click()));
    case "fill":
      return onElement(stage, step.target, "fill", (element) =>
        used.length > 0 ? typeSecret(stage, element, step.value, used) : element.fill(step.value),
      );
    case "select":
      return onElement(stage, step.target, `select ${quoted(step.option)} in`, (element) =>
        element.selectOption(step.option),
      );
    case "press":
      return step.target
        ? onElement(stage, step.target, `press ${step.key} in`, (element) => element.press(step.key))
        : unlessFrozen(session.page.keyboard.press(step.key), stage.elementTimeout * 1000);
    case "wait":
      return step.target
        ? find(session, step.target, stage.elementTimeout)
        : sleep((step.seconds ?? 0) * 1000, undefined, { signal: stage.signal });
    case "expect":
      return expectOnPage(step, stage);
  }
}

/** The step has done nothing to the page, so it can be tried again. */
const onlyLooked = (step: ExactStep, error: unknown) =>
  step.action === "expect" || error instanceof NotFound || (error instanceof Frozen && "target" in step && step.target);

/** `step` holds the real values of the secrets that it has `used`. */
export async function performStep(step: ExactStep, stage: Stage, used: readonly SecretRef[]) {
  stage.session.context.setDefaultTimeout(stage.elementTimeout * 1000);
  const began = performance.now();
  const attempt = () => act(step, stage, used);
  await attempt()
    .catch(async (error: unknown) => {
      if (onlyLooked(step, error) && (await heldUpByPage(stage, began))) return attempt();
      throw error;
    })
    // A page that did not load explains whatever else went wrong.
    .finally(stage.requireLoaded);
}
