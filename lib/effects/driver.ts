import { StepFailure } from "@/lib/engine/failure";
import type { EffectResult } from "@/lib/engine/host";
import type { JsonObject } from "@/lib/json";

/** `none` stays inside Greenroom and is free. `read`, `write` and `ai` cost a credit; preview holds a `write` back. */
export type Effect = "none" | "read" | "write" | "ai";

export interface Call {
  workspaceId: string;
  signal: AbortSignal;
  /** Whether the secrets in this call may go to the URL's host. Always true for a call that holds none. */
  maySendSecretsTo(url: URL): boolean;
  /** Hides this call's secrets. They are found by exact match, so mask a text before cutting or reshaping it. */
  mask(text: string): string;
}

/** What stands behind the gate. Nothing but the gate calls a driver. */
export interface Driver<Params = JsonObject> {
  effect: Effect;
  /** Rejects with a StepFailure, or with the signal's reason. */
  perform(params: Params, call: Call): Promise<Pick<EffectResult, "output" | "logs" | "warnings">>;
}

/** A failure that came after something had been sent, whatever its code suggests, such as a refused redirect. */
export class FailureAfterSending extends StepFailure {}
