import { StepFailure } from "@/lib/engine/failure";

/** What a busy page gets on top of the step's own time. */
const GRACE_MS = 5000;

export class Frozen extends StepFailure {
  constructor() {
    super("STEP_FAILED", "The page stopped responding.", { hint: "One of its scripts may never end." });
  }
}

/** Some of Playwright's calls take no timeout, and a page whose script never ends would hold them for ever. */
export function unlessFrozen<Result>(call: Promise<Result>, timeoutMs = 0): Promise<Result> {
  let timer: NodeJS.Timeout;
  const frozen = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new Frozen()), timeoutMs + GRACE_MS);
  });
  return Promise.race([call, frozen]).finally(() => clearTimeout(timer));
}
