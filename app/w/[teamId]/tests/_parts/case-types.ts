import type { CaseType } from "@/lib/cases/types/all";

export const TYPE_NAMES: Record<CaseType, string> = {
  BROWSER: "Browser",
  MOBILE: "Mobile (emulated)",
  API_TESTCASE: "API",
  WORKFLOW: "Workflow",
  JOURNEY: "Journey",
};

export const TYPES = Object.keys(TYPE_NAMES) as CaseType[];

/** The others are edited with the workflow or the form that they test. */
export const EDITED_HERE = ["BROWSER", "MOBILE", "API_TESTCASE"] as const;

export const runsInBrowser = (type: CaseType) => type === "BROWSER" || type === "MOBILE";
