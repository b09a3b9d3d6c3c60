import fc from "fast-check";
import { expect, test } from "vitest";
import { isPast } from "@/lib/engine/size";

test("a value is never past its own length as JSON, and 100 of it are past 10 bytes", () => {
  const holds = (value) => {
    expect(isPast(value, Buffer.byteLength(JSON.stringify(value)))).toBe(false);
    expect(isPast(Array(100).fill(value), 10)).toBe(true);
  };
  fc.assert(fc.property(fc.jsonValue(), holds), { seed: 1, numRuns: 1000, examples: [[[[[[[[null]]]]]]]] });
});
