import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seeded } from "../support/fuzz";
import { chain, codesOf, is, planOf, post, run, runStep, set } from "./support";

const data = {
  n: 7,
  zero: 0,
  no: false,
  blank: "",
  nil: null,
  name: " Ada ",
  tags: ["b", "a", "b"],
  rows: [{ id: 1 }, { id: 2 }],
  "x-id": "k",
  e5: "field",
};
const evaluate = (template, input = data) => run(chain(set(2, { value: template })), input);

test.each([
  ["{{ 1.n }}", 7],
  ["{{1.rows[1].id}}", 2],
  ['{{ 1["x-id"] }}', "k"],
  ["{{ 1.e5 }}", "field"],
  ["{{ 1 }}", data],
  ["{{ 1.5 }}", 1.5],
  ["{{ 1 + 1 }}", 2],
  ['{{ [9007199254740991, 1.5e18, "1234567890123456789"] }}', [9007199254740991, 1.5e18, "1234567890123456789"]],
  ["{{ 1.rows[1.zero].id }}", 1],
  ["{{ $.trigger.n }}", 7],
  ["{{ length(keys(step(1))) }}", 10],
  ["{{ 1.tags.length }}", 3],
  ["n={{ 1.n }} {{ 1.nil }}{{ 1.no }} {{ 1.tags }}", 'n=7 false ["b","a","b"]'],
  ['{{ "{{" }} and {{ "}}" }}', "{{ and }}"],
  ["{{ [1.zero ?? 9, 1.no ?? 9, 1.blank ?? 9, 1.nil ?? 9, 1.a.b ?? 1.c ?? 9] }}", [0, false, "", 9, 9]],
  ["{{ 2 + 1.n * 3 % 4 - -1 }}", 4],
  ['{{ 1.n > 5 && !1.no ? "big" : "small" }}', "big"],
  ['{{ [1.n == "7", 1.tags == ["b", "a", "b"], 1.nil > 0] }}', [false, true, false]],
  ['{{ upper(trim(1.name)) + "!" }}', "ADA!"],
  ['{{ replace("a.b.c", ".", "$&") }}', "a$&b$&c"],
  ['{{ split("a,b", ",")[1] }}', "b"],
  ["{{ [round(1.005, 2), round(-2.5), round(1250, -2), floor(1.9), ceil(1.1), abs(-3)] }}", [1.01, -3, 1300, 1, 2, 3]],
  ['{{ [sum(pluck(1.rows, "id")), average([1, 2]), min(1.n, 3), max([1, 9]), max([])] }}', [3, 1.5, 3, 9, null]],
  ['{{ join(concat(unique(1.tags), slice(1.tags, -1)), "") }}', "bab"],
  ['{{ [first(1.rows).id, last(1.tags), contains(1.tags, "a"), contains(1.name, "z")] }}', [1, "b", true, false]],
  ["{{ [exists(1.nope), exists(1.zero), isEmpty(1.nope), isEmpty(1.no)] }}", [false, true, true, false]],
  [
    `{{ [number(" 1.5 "), text(1.n), json(1.name), parseJson('[1]'), base64("é")] }}`,
    [1.5, "7", '" Ada "', [1], "w6k="],
  ],
  ["{{ addMonths(now(), 1) }}", "2030-02-28T09:00:00.000Z"],
  ['{{ dateAdd(now(), -1, "days") }}', "2030-01-30T09:00:00.000Z"],
  ['{{ dateDiff(now(), "2030-01-31", "hours") }}', 9],
  ['{{ formatDate("2030-06-30T22:05:00Z", "DD.MM.YYYY HH:mm", "Europe/Prague") }}', "01.07.2030 00:05"],
])("%s", async (template, value) => {
  expect(await evaluate(template)).toMatchObject({ output: { value }, warnings: [] });
});

test.each([
  ["{{ 1.n / 1.zero }}", "not a finite number"],
  ["{{ 1.name * 2 }}", 'cannot take the text " Ada " and the number 2'],
  ["{{ 1.name + 1.n }}", "cannot take"],
  ["{{ 1.nope + 1 }}", "a missing value"],
  ["{{ 1.name > 1 }}", "cannot take"],
  ["{{ number(1.blank) }}", "number() needs"],
  ["{{ upper(1.n) }}", "upper() needs text"],
  ["{{ contains(1.name, 1.n) }}", "cannot look for"],
  ['{{ parseJson("[1e999]") }}', "not JSON"],
  ['{{ date("2030-02-" + "30") }}', "date() needs"],
  ['{{ formatDate(now(), "YYYY", "Nowhere") }}', "time zone"],
])("%s fails and says why", async (template, why) => {
  const { failure } = await evaluate(template);
  expect(failure).toMatchObject({ stepNumber: 2, code: "TEMPLATE_ERROR", message: expect.stringContaining(why) });
});

test.each([
  ["{{ 1.n", "TEMPLATE_SYNTAX"],
  ["{{ }}", "TEMPLATE_SYNTAX"],
  ["{{ name }}", "TEMPLATE_SYNTAX"],
  ["{{ this }}", "TEMPLATE_SYNTAX"],
  ["{{ 1.a | 1.b }}", "TEMPLATE_SYNTAX"],
  ["{{ length(1) }}", "TEMPLATE_SYNTAX"],
  ['{{ 1 ?? "x" }}', "TEMPLATE_SYNTAX"],
  ["{{ round() }}", "TEMPLATE_SYNTAX"],
  ["{{ 1.id == 1234567890123456789 }}", "TEMPLATE_SYNTAX"],
  ["{{ 1.id ?? -9007199254740993 }}", "TEMPLATE_SYNTAX"],
  ["{{ 1.byId[1234567890123456789] }}", "TEMPLATE_SYNTAX"],
  [`{{ ${"(".repeat(5000)} }}`, "TEMPLATE_SYNTAX"],
  ["{{ uper(1.name) }}", "UNKNOWN_FUNCTION"],
  ["{{ 1.name.toUpperCase() }}", "UNKNOWN_FUNCTION"],
  ["{{ constructor(1.name) }}", "UNKNOWN_FUNCTION"],
])("template %# is a problem", (template, code) => {
  expect(codesOf(chain(set(2, { value: template })))).toEqual([code]);
});

describe("a reference that finds nothing", () => {
  test("is empty, and warns once with the nearest path", async () => {
    const { output, warnings } = await run(chain(set(2, { a: "{{ 1.rows[0].ID }}", b: "<{{ 1.rows[0].ID }}>" })), data);
    expect(output).toEqual({ a: null, b: "<>" });
    expect(warnings).toEqual([
      { stepNumber: 2, code: "TEMPLATE_UNRESOLVED", message: expect.stringContaining("nearest path is 1.rows[0].id") },
    ]);
  });

  test.each(["preview", "execute"])("stops a write in %s", async (mode) => {
    const { failure, requests } = await run(chain(post(2, { to: "{{ 1.nmae }}" })), data, { mode });
    expect(failure).toMatchObject({ code: "TEMPLATE_UNRESOLVED", message: expect.stringContaining("1.name") });
    expect(requests).toEqual([]);
  });
});

test("only own properties are read, and __proto__ is plain data", async () => {
  const fields = JSON.parse(
    '{"__proto__": "{{ 1.__proto__ }}", "a": "{{ 1.constructor }}", "b": "{{ 1.list.map }}", "c": "{{ 1.text.at }}"}',
  );
  const { output } = await run(chain(set(2, fields)), JSON.parse('{"__proto__": {"x": 1}, "list": [], "text": "t"}'));
  expect(JSON.stringify(output)).toBe('{"__proto__":{"x":1},"a":null,"b":null,"c":null}');
  expect(Object.getPrototypeOf(output)).toBe(Object.prototype);
});

describe("a URL", () => {
  const request = (url, v) => runStep("http/request", { url }, { v, base: "https://a.example/v1" });

  test.each([
    ["https://a.example/u/{{ 1.v }}/x", "../a b?c#d", "https://a.example/u/..%2Fa%20b%3Fc%23d/x"],
    ["https://a.example/?q={{ 1.v }}&n=1", "a&b=c", "https://a.example/?q=a%26b%3Dc&n=1"],
    ["https://a.example/?q={{ 1.v }}", "", "https://a.example/?q="],
    ["{{ 1.v }}", "https://b.example/a?b=c", "https://b.example/a?b=c"],
    ["{{ 1.base }}/u/{{ 1.v }}", "a/b", "https://a.example/v1/u/a%2Fb"],
    ["https://{{ 1.v }}/x", "b.example:8443", "https://b.example:8443/x"],
    ["https://api-{{ 1.v }}.a.example/", "eu", "https://api-eu.a.example/"],
    ["https://a.example:{{ 1.v }}/", 8443, "https://a.example:8443/"],
  ])("%s takes %j", async (url, value, sent) => {
    expect((await request(url, value)).requests[0].params.url).toBe(sent);
  });

  test.each([
    ["https://a.example/u/{{ 1.v }}/x", ".."],
    ["https://a.example/u/{{ 1.v }}{{ 1.v }}?a", "."],
    ["https://a.example/u/{{ 1.v }}", ""],
    ["https://a.example/u/{{ 1.v }}", null],
    ["https://a.example/{{ 1.v }}", "\ud800"],
    ["https://{{ 1.v }}.a.example/", "b.example/"],
    ["https://a.example{{ 1.v }}", ".b.example"],
    ["https://a.example{{ 1.v }}/", "s"],
    ["https://a.example{{ 1.v }}", "@b.example"],
  ])("%s refuses %j", async (url, value) => {
    expect(await request(url, value)).toMatchObject({ failure: { code: "TEMPLATE_ERROR" }, requests: [] });
  });
});

describe("conditions", () => {
  const filter = (when) => runStep("flow/filter", { when }, data);

  test.each([
    [is("{{ 1.rows[0] }}", "eq", { id: 1 }), true],
    [is("{{ 1.n }}", "eq", "7"), false],
    [is("{{ 1.zero }}", "ne", false), true],
    [is("{{ 1.n }}", "gt", 7), false],
    [is("{{ 1.n }}", "gte", 7), true],
    [is("2030-01-01", "lt", "2030-02-01"), true],
    [is("{{ 1.nil }}", "lte", 1), false],
    [is("{{ 1.tags }}", "contains", "a"), true],
    [is("{{ 1.name }}", "startsWith", " A"), true],
    [is("{{ 1.name }}", "endsWith", "a"), false],
    [is("{{ 1.n }}", "in", [1, "{{ 1.n }}"]), true],
    [is("{{ 1.name }}", "matches", "(?i)ada"), true],
    [is(`${"a".repeat(50_000)}!`, "matches", "^(a+)+$"), false],
    [is("{{ 1.nope }}", "exists"), false],
    [is("{{ 1.zero }}", "isEmpty"), false],
    [{ all: [is(1, "eq", 1), { not: { any: [is(1, "eq", 2)] } }] }, true],
  ])("case %#", async (when, passed) => {
    expect(await filter(when)).toMatchObject({ output: { passed }, warnings: [] });
  });

  test.each([is("{{ 1.name }}", "gt", 1), is("a", "matches", '{{ "(" }}')])("%j fails", async (when) => {
    expect((await filter(when)).failure.code).toBe("TEMPLATE_ERROR");
  });
});

describe("properties", () => {
  const pieces = `{{ }} 1 .n .tags [ ] ( ) " ' ?? ? : + - / ** ! , . @ $ $item $secret .X 0 1e999 round( step( now() \\`;
  const soup = fc.array(fc.constantFrom(" ", ...pieces.split(" ")), { maxLength: 7 }).map((all) => all.join(""));

  test("any template is a problem, a failure or plain JSON", async () => {
    let ran = 0;
    const property = fc.asyncProperty(fc.oneof(soup, fc.string()), async (source) => {
      const template = `{{ ${source} }}`;
      if (planOf(chain(set(2, { value: template }))).problems.length > 0) return;
      const { output, failure } = await evaluate(template);
      ran++;
      if (failure) expect(failure.code).toBe("TEMPLATE_ERROR");
      else expect(JSON.parse(JSON.stringify(output))).toStrictEqual(output);
    });
    await fc.assert(property, seeded(5000));
    expect(ran).toBeGreaterThan(30);
  });

  test("data is never expanded again", async () => {
    const risky = fc.constantFrom("{{ $secret.TOKEN }}", "[secret:TOKEN]", "{{ 1.text }}", "[placeholder:2]", "$&");
    const steps = chain(
      set(2, { copy: "{{ 1.text }}" }),
      post(3, { whole: "{{ 2.copy }}", mixed: "{{ $secret.TOKEN }} {{ 2.copy }}" }),
    );
    const property = fc.asyncProperty(fc.array(fc.oneof(risky, soup)), async (parts) => {
      const text = parts.join("");
      const { requests, warnings } = await run(steps, { text });
      expect(requests[0].reveal(() => "real").body).toEqual({ whole: text, mixed: `real ${text}` });
      expect(warnings).toEqual([]);
    });
    await fc.assert(property, { seed: 2 });
  });
});

test("parseJson() rounds no ID", async () => {
  const { output } = await runStep(
    "data/set",
    { fields: { id: "{{ parseJson(1.text) }}" } },
    { text: "1234567890123456789" },
  );
  expect(output).toEqual({ id: "1234567890123456789" });
});
