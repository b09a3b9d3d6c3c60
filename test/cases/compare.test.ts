import fc from "fast-check";
import { expect, test } from "vitest";
import { differences, matches, project } from "@/lib/cases/compare";
import { formatPath, parsePath } from "@/lib/cases/paths";

const check = (...args) => fc.assert(fc.property(...args), { seed: 5, numRuns: 500 });

// Few keys and few values, so that two random values often overlap.
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, 0, 1, "", "1", false),
    fc.array(tie("json"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("a", "length", "__proto__", "0", "x.y"), tie("json"), { maxKeys: 3 }),
  ),
}));
const copy = (value) => JSON.parse(JSON.stringify(value));
const kindOf = (value) =>
  Array.isArray(value) ? "list" : value !== null && typeof value === "object" ? "object" : "scalar";
const at = (value, keys) => keys.reduce((inner, key) => (Object.hasOwn(inner, key) ? inner[key] : undefined), value);
const exact = { exact: true };

function contains(expected, actual) {
  if (kindOf(expected) === "scalar" || kindOf(expected) !== kindOf(actual)) return expected === actual;
  if (Array.isArray(expected) && expected.length !== actual.length) return false;
  return Object.keys(expected).every((key) => Object.hasOwn(actual, key) && contains(expected[key], actual[key]));
}

test("Contains agrees with its rule, and Exact is Contains both ways", () =>
  check(json, json, (a, b) => {
    expect(matches(a, copy(a), exact)).toBe(true);
    expect(matches(a, b)).toBe(contains(a, b));
    expect(matches(a, b, exact)).toBe(contains(a, b) && contains(b, a));
  }));

test("each mismatch holds the values at its path, and is gone only when that path is ignored", () =>
  check(json, json, fc.boolean(), (a, b, exact) => {
    const [expected, actual] = [{ root: a }, { root: b }];
    const found = [...differences(expected, actual, { exact })];
    for (const { keys, ...values } of found)
      expect(values).toEqual({ expected: at(expected, keys), actual: at(actual, keys) });
    const ignored = found.map(({ keys }) => parsePath(formatPath(keys)));
    expect(matches(expected, actual, { exact, ignored })).toBe(true);
    expect([...differences(expected, actual, { exact, ignored: ignored.slice(1) })]).toEqual(found.slice(0, 1));
  }));

test("an accepted expectation passes, and one that passed is kept as it is", () =>
  check(json, json, (a, b) => {
    expect(matches(project(a, b), b)).toBe(true);
    if (matches(a, b)) expect(matches(project(a, b), a, exact)).toBe(true);
  }));

test("any path can be written and read again", () =>
  check(fc.array(fc.oneof(fc.nat(1000), fc.string({ unit: "binary" }), fc.string()), { minLength: 1 }), (keys) => {
    expect(parsePath(formatPath(keys))).toEqual(keys);
  }));

test("[*] stands for the items of a list, and hides neither their number nor their other keys", () => {
  const paths = (actual) =>
    [...differences({ items: [{ at: 1, id: 1 }] }, actual, { ignored: [parsePath("items[*].at")] })].map(({ keys }) =>
      formatPath(keys),
    );
  expect(paths({ items: [{ at: 2, id: 1 }] })).toEqual([]);
  expect(paths({ items: [{ id: 2 }, { id: 3 }] })).toEqual(["items[0].id", "items[1]"]);
  for (const path of ["", ".a", "a..b", "a[", "a[x]", "a.*", "a b", '["\\x"]'])
    expect(parsePath(path), path).toBeUndefined();
});
