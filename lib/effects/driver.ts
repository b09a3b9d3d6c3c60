import type { Caller } from "@/lib/access/seat";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectResult } from "@/lib/engine/host";
import type { JsonObject } from "@/lib/json";
import type { NamedSecret } from "@/lib/secrets/mask";
import type { StreamedText } from "@/lib/secrets/streamed-text";

/** `none` stays inside Greenroom and is free. `read`, `write` and `ai` cost a credit; preview holds a `write` back. */
export type Effect = "none" | "read" | "write" | "ai";

/** What a driver may know before anything is decrypted or sent. */
export interface Rehearsal {
  workspaceId: string;
  /** Whether the secrets in this call may go to the URL's host. Always true for a call that holds none. */
  maySendSecretsTo(url: URL): boolean;
  /** Of the integration that the driver named. Otherwise empty. */
  settings: JsonObject;
}

export interface TokenMeter {
  /** Sets aside between `least` and `most` of the month's AI tokens and says how many, or fails the step. */
  reserve(least: number, most: number): Promise<number>;
  /** Replaces a reservation with what was really used. */
  settle(reserved: number, used: number): Promise<void>;
}

/** Whoever may be watching the run. All that it is given is masked. */
export interface Audience {
  print(lines: string[]): void;
  show(text: StreamedText): void;
}

export interface Call extends Rehearsal {
  /** Null for a read that belongs to no run, such as a trigger's sample. */
  runId: string | null;
  /** The run is no test. */
  live?: boolean;
  /** The Error trigger's run that this one is, or descends from. */
  handlerId?: string;
  /** Where in the run this call is. A resumed run comes by the same positions. */
  position: string;
  /** Who started the run. */
  caller(): Caller;
  signal: AbortSignal;
  /** The token or password of the integration that the driver named. Otherwise empty. */
  credential: string;
  tokens: TokenMeter;
  holdsSecrets?: boolean;
  /** Hides this call's secrets. They are found by exact match, so mask a text before cutting or reshaping it. */
  mask(text: string): string;
  /** Shows log lines before the call ends. Its result must still hold them. */
  print(lines: string[]): void;
  /** Shows a text as it arrives, without this call's secrets or the driver's `own`. */
  streamText(own: NamedSecret): StreamedText;
}

/** What stands behind the gate. Nothing but the gate calls a driver. */
export interface Driver<Params = JsonObject> {
  /** A function where an admin's marks on the integration decide it. */
  effect: Effect | ((params: Params, settings: JsonObject) => Effect);
  /** The stored integration that the call uses. That counts as using the credential `$key.NAME`. */
  integration?(params: Params): { name: string; type: string };
  /** The call reads or writes a Data Store, so the connection's Data Store level binds it. */
  usesStore?: true;
  /** The call goes on with a step that has paid its credit already, as an agent's later turns do. */
  paidFor?(params: Params): boolean;
  /** Throws the StepFailure that sending would, where that is known beforehand, so that a preview shows it too. */
  rehearse?(params: Params, rehearsal: Rehearsal): void | Promise<void>;
  /** Rejects with a StepFailure, or with the signal's reason. */
  perform(params: Params, call: Call): Promise<Pick<EffectResult, "output" | "logs" | "warnings">>;
}

/** A failure that came after something had been sent, whatever its code suggests, such as a refused redirect. */
export class FailureAfterSending extends StepFailure {}

/** A failure that came before anything was sent, whatever its code suggests. It costs nothing. */
export class FailureBeforeSending extends StepFailure {}
