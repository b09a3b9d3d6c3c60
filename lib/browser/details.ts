import type { PageStep } from "./steps";

/** The `details` of a browser step's result. */
export type StepDetails = {
  /** In words, with the variables filled in and each secret as `[secret:NAME]`. */
  performed?: string;
  /** The page's address after it. */
  url?: string;
  /** The file's name, for `pagesOf(teamId).evidenceFile`. */
  screenshot?: string;
  /** For a step in plain words: what it became, and how. */
  resolved?: PageStep;
  resolvedBy?: "model" | "recording";
  /** The recorded step that no longer found its element. */
  replaced?: string;
};
