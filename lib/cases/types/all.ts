import { apiCase } from "./api";
import { browserCase, mobileCase } from "./browser";
import { journeyCase } from "./journey";
import type { CaseKind } from "./kind";
import { workflowCase } from "./workflow";

export const CASE_KINDS = {
  WORKFLOW: workflowCase,
  API_TESTCASE: apiCase,
  JOURNEY: journeyCase,
  BROWSER: browserCase,
  MOBILE: mobileCase,
};

export type CaseType = keyof typeof CASE_KINDS;
export const CASE_TYPES = Object.keys(CASE_KINDS) as [CaseType, ...CaseType[]];

export const kindOf = (type: CaseType): CaseKind => CASE_KINDS[type];
