import { StepFailure } from "@/lib/engine/failure";
import { shorten } from "@/lib/engine/values";
import { messageOf, Refusal } from "@/lib/errors";
import type { Device } from "./devices";
import { isTimeout } from "./find";
import { type Loading, watchLoading } from "./loading";
import { watchNavigation } from "./navigate";
import type { CaseSecrets } from "./secrets";
import { openSession, type Session } from "./session";

interface Setting {
  secrets: CaseSecrets;
  baseUrl: string | null;
  /** In seconds. */
  pageTimeout: number;
  elementTimeout: number;
  signal: AbortSignal;
}

/** What a step is performed with. */
export interface Stage extends Setting {
  session: Session;
  loading: Loading;
  /** Throws once a tab has failed to load. */
  requireLoaded(): void;
}

/** Any error from a step, in words for the case's author and with no secret in them. */
export function asFailure(error: unknown, { session, secrets, elementTimeout }: Stage): StepFailure {
  if (session.crashed())
    return new StepFailure("INTERNAL_ERROR", "The browser crashed.", { hint: "The next case gets a new one." });
  if (error instanceof StepFailure) return new StepFailure(error.code, secrets.mask(error.message), error.details);
  if (error instanceof Refusal) return new StepFailure("NOT_FOUND", error.message, { hint: error.hint });
  if (isTimeout(error)) return new StepFailure("STEP_FAILED", `The page did not respond within ${elementTimeout} s.`);
  // The lines after the first are Playwright's log of the call.
  const [said = ""] = secrets.mask(messageOf(error)).split("\n");
  return new StepFailure(
    "SERVICE_ERROR",
    `The browser could not do it: ${shorten(said.replace(/^\w+\.\w+: (Error: )?/, ""), 300)}`,
  );
}

/** The signal closes the context, which ends whatever the page is being waited for. */
export async function withStage<Result>(device: Device, setting: Setting, work: (stage: Stage) => Promise<Result>) {
  const { signal } = setting;
  const session = await openSession(device);
  const stop = () => void session.close();
  signal.addEventListener("abort", stop);
  try {
    signal.throwIfAborted();
    return await work({ ...setting, session, loading: watchLoading(session), requireLoaded: watchNavigation(session) });
  } finally {
    signal.removeEventListener("abort", stop);
    await session.close();
  }
}
