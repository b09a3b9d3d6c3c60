import { StepFailure } from "../failure";
import type { SecretRef } from "../host";
import type { Value } from "../values";

/** What a template can read, and whom it tells. */
export interface Scope {
  readonly now: number;
  /** Something read so far rests on a placeholder. Until then, text that looks like one is only text. */
  readonly unverified: boolean;
  readonly placeholdersRead: number;
  /** Whether `secret` gives real values, and not markers. */
  readonly revealsSecrets: boolean;
  output(stepNumber: number): Value;
  trigger(): Value;
  global(name: string): Value;
  item(): Value;
  index(): Value;
  secret(ref: SecretRef): string;
  /** `key` tells one reference from another, so that `explain` is called once for each. */
  missing(key: string, explain: () => string): void;
  notePlaceholder(): void;
  /** Called as a value that may be large is handed on. Fails where the work on such values goes on too long. */
  checkWork(): void;
  /** Counts text or items that a template built, and fails past the limit. */
  built(size: number): void;
}

export type Evaluate<T = Value> = (scope: Scope) => T;

export type Root =
  | { root: "step"; stepNumber: number }
  | { root: "global" | "secret" | "key"; name: string }
  | { root: "trigger" | "item" | "index" };

/** One thing that a template reads, as far as that is known before it runs. */
export type Reference = Root & {
  text: string;
  path: (string | number)[];
  mayBeMissing: boolean;
  /** A value of the type that is needed here. */
  like: Value;
};

/** Text or a list up to this length takes no time worth counting. */
export const LARGE = 1000;

const PLACEHOLDER = "[placeholder:";

/** Stands for what a previewed step would have returned. */
export const placeholderFor = (source: string | number) => `${PLACEHOLDER}${source}]`;
export const isPlaceholder = (value: Value, scope: Scope) =>
  scope.unverified && typeof value === "string" && value.startsWith(PLACEHOLDER);

export const templateError = (message: string, hint?: string) => new StepFailure("TEMPLATE_ERROR", message, { hint });
