import fc from "fast-check";
import { expect, test } from "vitest";
import { parserFor } from "@/lib/effects/drivers/postgres/values";

const JSONB = 3802;
const parse = parserFor(JSONB, () => []);
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1 });

test("JSON that JavaScript can hold is read unchanged", () =>
  holds(fc.json({ maxDepth: 5 }), (text) => void expect(parse(text)).toEqual(JSON.parse(text))));

test("a whole number in JSON keeps every digit", () =>
  holds(
    fc.bigInt({ min: -(10n ** 20n), max: 10n ** 20n }),
    (number) => String(parse(`[${number}]`)[0]) === String(number),
  ));
