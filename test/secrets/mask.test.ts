import fc from "fast-check";
import { expect, test } from "vitest";
import { maskFor, maskJson } from "@/lib/secrets/mask";
import { secretValue } from "@/lib/secrets/fields";
import { StreamedText } from "@/lib/secrets/streamed-text";
import { ESCAPES, base64Of } from "./echoes";

const SEEDED = { seed: 20270102, numRuns: 1500 };
const maskOf = (value) => maskFor([{ name: "S", value }]);

const character = fc.oneof(
  fc.constantFrom(..."aZ09 +/=%\\\"'&<>?#:~é€😀\n\tu25"),
  fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
);
const secret = fc
  .string({ unit: character, minLength: 8, maxLength: 40 })
  .filter((value) => secretValue.safeParse(value).success && value === value.trim());
const layers = (maxLength) => fc.array(fc.constantFrom(...Object.keys(ESCAPES)), { maxLength });
const escape = (names, text) => names.reduce((inner, name) => ESCAPES[name](inner), text);
const around = fc.stringMatching(/^[g-m,;]{0,6}$/);

test("a value under up to three layers of escapes is replaced, and nothing around it is", () => {
  fc.assert(
    fc.property(secret, layers(3), around, around, (value, names, before, after) => {
      const echoed = `${before}|${escape(names, value)}|${after}`;
      expect(maskOf(value)(echoed)).toBe(`${before}|[secret:S]|${after}`);
    }),
    SEEDED,
  );
});

test("in base64 at any alignment, escaped or not, only characters that tell nothing of the value are left", () => {
  const alphabet = fc.constantFrom("base64", "base64url");
  fc.assert(
    fc.property(secret, alphabet, layers(2), around, around, (value, kind, names, before, after) => {
      const echo = (inner) => escape(names, base64Of(before + inner + after, kind));
      const [head, tail, ...more] = maskOf(value)(echo(value)).split("[secret:S]");
      const other = echo("\0".repeat(Buffer.byteLength(value)));
      expect([other.startsWith(head), other.endsWith(tail), more]).toEqual([true, true, []]);
    }),
    SEEDED,
  );
});

test("a text that is read after each piece never shows more than the whole of it would, wherever it is cut", () => {
  const echo = fc.constantFrom(
    (text) => text,
    base64Of,
    (text) => base64Of(text.repeat(9)).replace(/.{64}/g, "$&\r\n"),
  );
  const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
  fc.assert(
    fc.property(secret, echo, layers(2), sizes, (value, encode, names, lengths) => {
      const whole = `It is ${escape(names, encode(value))}, or ${value.slice(0, 3)} for short. `;
      const text = new StreamedText([{ name: "S", value }]);
      const masked = maskOf(value)(whole);
      for (let at = 0, turn = 0; at < whole.length; turn++) {
        text.add(whole.slice(at, (at += lengths[turn % lengths.length])));
        expect(masked.startsWith(text.read())).toBe(true);
      }
      expect(text.read()).toContain("for short");
      text.end();
      expect(text.read()).toBe(masked);
    }),
    { ...SEEDED, numRuns: 200 },
  );
});

test("text that does not hold the value is left alone", () => {
  const text = fc.string({ unit: character, maxLength: 200 });
  fc.assert(
    fc.property(
      text,
      layers(2),
      (plain, names) => maskOf("sample/Value 1")(escape(names, plain)) === escape(names, plain),
    ),
    SEEDED,
  );
});

const long = "sample-".repeat(30);
test.each([
  ["a value that was trimmed", " sample-value\n", "got sample-value.", "got [secret:S]."],
  ["the token of a whole header", "Bearer sample-token", "token=sample-token", "token=[secret:S]"],
  ["the path of a URL", "https://hooks.example.com/T1/B2/x3", "Cannot POST /T1/B2/x3", "Cannot POST [secret:S]"],
  [
    "a field of a key file",
    '{"type":"account","key":"sample-private-key"}',
    "account sample-private-key",
    "account [secret:S]",
  ],
  ["a host", "Sample-Tenant", "sample-tenant.example.com", "[secret:S].example.com"],
  ["a header in UTF-8", "sample-é-value", "sample-Ã©-value", "[secret:S]"],
  ["base64 of JSON", 'sample "value"', base64Of(JSON.stringify({ a: 'sample "value"' })), "eyJhIjoi[secret:S]J9"],
  ["wrapped base64", long, base64Of(long).replace(/.{76}/g, "$&\r\n"), "[secret:S]"],
  ["each repeat", "sample-value", "sample-valuesample-value", "[secret:S][secret:S]"],
  ["a short password, but not its fragments", "pw", "pw cHc= cH PW", "[secret:S] [secret:S] cH PW"],
])("it hides %s", (_what, value, echoed, masked) => expect(maskOf(value)(echoed)).toBe(masked));

test("a value that holds another is hidden whole", () => {
  const mask = maskFor([
    { name: "INNER", value: "sample-value" },
    { name: "OUTER", value: "sample-value-and-more" },
  ]);
  expect(mask("sample-value-and-more, sample-value")).toBe("[secret:OUTER], [secret:INNER]");
});

test("keys and numbers are masked too, even a number that parsing has rounded", () => {
  const value = "12345678901234567891";
  const echoed = JSON.parse(`{"${value}": [${value}, 7, null, true]}`);
  expect(maskJson(echoed, maskOf(value))).toEqual({ "[secret:S]": ["[secret:S]", 7, null, true] });
});
