// A page that a step leads to gets the page timeout, though it is an element's timeout that notices the wait.
import { setTimeout as sleep } from "node:timers/promises";
import type { Request } from "playwright-core";
import { StepFailure } from "@/lib/engine/failure";
import { isOfTab } from "./navigate";
import type { Session } from "./session";
import type { Stage } from "./stage";

const PAUSE_MS = 20;

export interface Loading {
  /** For the page that a tab has asked for and not got yet. */
  request?: Request;
  answeredAt: number;
}

export function watchLoading({ context }: Session): Loading {
  const loading: Loading = { answeredAt: 0 };
  function answered(request: Request) {
    if (request === loading.request) Object.assign(loading, { request: undefined, answeredAt: performance.now() });
  }
  context.on("request", (request) => isOfTab(request) && (loading.request = request));
  context.on("response", (response) => answered(response.request()));
  context.on("requestfailed", answered);
  return loading;
}

/** Waits for any page that is on its way. True where one took most of the time of the step that `began` then. */
export async function heldUpByPage({ loading, pageTimeout, elementTimeout, signal }: Stage, began: number) {
  while (loading.request) {
    if (performance.now() > began + pageTimeout * 1000)
      throw new StepFailure("STEP_FAILED", `The next page did not load within ${pageTimeout} s.`);
    await sleep(PAUSE_MS, undefined, { signal });
  }
  return loading.answeredAt > began + (elementTimeout * 1000) / 2;
}
