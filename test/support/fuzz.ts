// Seeded bad input. FUZZ=200 tries that many times as much, and a fraction tries fewer changes to each call.
import fc from "fast-check";
import { expect } from "vitest";
import { Refusal } from "@/lib/errors";

const TIMES = Number(process.env.FUZZ ?? 1);

export const seeded = (runs) => ({ seed: 10, numRuns: runs * Math.ceil(TIMES) });

export const TEXTS = [
  "",
  "\0",
  "a\ud800",
  "%_\\'\"",
  "__proto__",
  "{{ 1 +",
  "-1",
  "9".repeat(30),
  "𝒳".repeat(60),
  "x".repeat(5000),
];
const BY_FORMAT = {
  date: ["0000-01-01", "1970-01-01", "2999-12-31", "9999-12-31"],
  "date-time": ["0000-01-01T00:00:00Z", "1969-12-31T23:59:59Z", "9999-12-31T23:59:59.999999999-23:59"],
  uuid: ["00000000-0000-0000-0000-000000000000", "FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF"],
};
export const NUMBERS = [0, -1, 0.5, 2 ** 31 - 1, 2 ** 31, 2 ** 53 - 1, 1e308];
const OBJECTS = [{}, { "\0": "\ud800" }, JSON.parse('{"__proto__": {"toString": 1}, "constructor": null}')];

/** Mostly of the right type, because those get past the schema. `valid` is the sample's value there. */
function awkward(schema, valid) {
  if (schema.anyOf) return schema.anyOf.flatMap((option) => awkward(option, valid));
  if (schema.enum) return schema.enum;
  if (schema.type === "string") return BY_FORMAT[schema.format] ?? TEXTS;
  if (schema.type === "integer" || schema.type === "number") return NUMBERS;
  if (schema.type === "boolean") return [true, false];
  if (schema.type === "array") {
    const [first, ...rest] = Array.isArray(valid) ? valid : [];
    return [[], [first, first], ...awkward(schema.items ?? {}, first).map((item) => [item, ...rest])];
  }
  return [null, ...OBJECTS, ...changesTo(schema, valid ?? {}).map((change) => ({ ...valid, ...change }))];
}

// Addresses stay as the samples have them, so that nothing is ever pointed at another host.
const changesTo = ({ properties = {} }, valid) =>
  Object.entries(properties)
    .filter(([name]) => !/(^teamId|host|port|url|endpoint)$/i.test(name))
    .flatMap(([name, schema]) => awkward(schema, valid[name]).map((value) => ({ [name]: value })));

/** Some of the changes to one argument of a valid call. */
export function someChanges(schema, valid, wanted) {
  const all = changesTo(schema, valid);
  const count = Math.min(all.length, Math.ceil(wanted * TIMES));
  return fc.sample(fc.shuffledSubarray(all, { minLength: count, maxLength: count }), { seed: 10, numRuns: 1 })[0];
}

const placesIn = (value, path = []) =>
  typeof value === "object" && value
    ? Object.entries(value).flatMap(([key, inner]) => [
        { path: [...path, key], value: inner },
        ...placesIn(inner, [...path, key]),
      ])
    : [];

/** A copy of some JSON with a few values removed, made awkward, or taken from elsewhere in it. */
export function damaged(whole) {
  const places = placesIn(whole);
  const values = [
    ...TEXTS,
    "constructor",
    ...NUMBERS,
    ...OBJECTS,
    [],
    [null],
    true,
    ...places.map(({ value }) => value),
  ];
  // A value of the same type gets past the schema, to the code behind it.
  const harm = fc.constantFrom(...places).chain(({ path, value }) => {
    const alike = fc.constantFrom(...values.filter((other) => typeof other === typeof value));
    return fc.tuple(fc.constant(path), fc.oneof(alike, alike, alike, fc.constantFrom(undefined, null, ...values)));
  });
  const copyOf = (value) => value && JSON.parse(JSON.stringify(value));
  return fc.array(harm, { minLength: 1, maxLength: 2 }).map((harms) => {
    const copy = copyOf(whole);
    for (const [path, value] of harms) {
      const holder = path.slice(0, -1).reduce((inner, key) => inner?.[key], copy);
      if (typeof holder === "object" && holder) holder[path.at(-1)] = copyOf(value);
    }
    return copyOf(copy);
  });
}

/** A file's bytes with a stretch cut out, or replaced by a few others. */
export function garbled(text, pieces) {
  const bytes = Buffer.from(text);
  const piece = fc.oneof(fc.constantFrom(...TEXTS, ...pieces), fc.uint8Array({ maxLength: 3 }));
  return fc
    .tuple(fc.noBias(fc.nat(bytes.length)), fc.constantFrom(0, 0, 1, 8), piece)
    .map(([at, cut, put]) => Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(at + cut)]));
}

/** Undefined where `work` refuses. Any other error would reach a user as a 500. */
export async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expect(error.message).not.toBe("");
  }
}

/** A query whose result changes with any write to these tables. Only the rows of `counted` are counted. */
export const fingerprintOf = (tables, counted = []) =>
  [
    // Any call may note when its connection was last used.
    ...tables.map((table) => {
      const version = table === "connections" ? "hashtext((to_jsonb(t) - 'last_used_at')::text)" : "xmin::text::bigint";
      return `select '${table}' as name, count(*), sum(${version}) from ${table} t`;
    }),
    ...counted.map((rows) => `select '${rows.split(" ")[0]}', count(*), 0 from ${rows}`),
  ].join(" union all ");
