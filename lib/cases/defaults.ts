import { type CaseSpec, EMPTY_SPEC, specSchema } from "./spec";
import { differ } from "./weakening";

export const SPEC_FIELDS = Object.keys(specSchema.shape) as (keyof CaseSpec)[];

/** As short as create_test_case would take it, with its fields always in one order. */
export function withoutDefaults(spec: CaseSpec) {
  const { input, assertionMode } = spec;
  const set = SPEC_FIELDS.filter((field) => differ(spec[field], EMPTY_SPEC[field]));
  return {
    input,
    assertionMode,
    ...(Object.fromEntries(set.map((field) => [field, spec[field]])) as Partial<CaseSpec>),
  };
}
