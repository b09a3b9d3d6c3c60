// The components that ask for a place on the map.
import { member } from "@/lib/engine/values";
import type { JsonObject } from "@/lib/json";
import type { Convert } from "./components";
import { numberIn } from "./source";

export const inCountry = ({ countries }: JsonObject) =>
  Array.isArray(countries) && countries.length > 0 ? "Whether a place lies in a country is not checked." : undefined;

export const coordinates =
  (bounds: Record<string, [number, number]>, decimals: number): Convert =>
  ({ schema, options }) => ({
    type: "group",
    unsupported: inCountry(options),
    parts: Object.entries(bounds).map(([id, [min, max]]) => ({
      id,
      type: "number",
      decimals,
      min: numberIn(member(schema[id], "min")) ?? min,
      max: numberIn(member(schema[id], "max")) ?? max,
    })),
  });

/** The 100 km squares of the National Grid, then an easting and a northing of equal length. */
export const gridReference =
  (...lengths: number[]): Convert =>
  () => {
    const digits = lengths.map((length) => `\\d{${length}}\\s?\\d{${length}}`).join("|");
    return {
      type: "text",
      pattern: `(?i)^([NS][A-HJ-Z]|[OT][ABFGLMQRVW]|H[L-Z]|J[LMQRVW])\\s?(${digits})$`,
      example: "TQ 3003 8038",
    };
  };
