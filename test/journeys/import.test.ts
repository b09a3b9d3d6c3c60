// The sample definitions here are written for these tests, in the formats' shapes.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importDefinition, unsupportedIn } from "@/lib/journeys/import/import";
import { compileForm } from "@/lib/journeys/model/compile";
import { damaged, seeded, unlessRefused } from "../support/fuzz";
import { compiled, exploreAndReplay, run } from "./support";

const ORIGINAL = { version: 2 };
const lists = [
  {
    id: "L",
    name: "colours",
    type: "string",
    items: ["red", "green", "blue"].map((value) => ({ id: `${value}-id`, text: value, value })),
  },
];
const component = (type, name, more = {}) => ({
  type,
  name,
  id: `${name}-id`,
  title: name,
  list: "colours",
  options: { required: false },
  ...more,
});
const summary = { path: "/summary", controller: "./pages/summary.js" };
const components = [
  ...["p", "q", "r"].map((name) => component("YesNoField", name)),
  component("NumberField", "n"),
  component("TextField", "t"),
  component("DatePartsField", "d"),
  component("RadiosField", "one"),
  component("CheckboxesField", "some"),
];
const compare = (name, operator, value, coordinator?) => ({
  field: { name },
  operator,
  value: typeof value === "object" ? value : { type: "Value", value },
  coordinator,
});
const ago = (period, unit, direction = "in the past") => ({ type: "RelativeDate", period, unit, direction });

const linked = (conditions, more = {}, page = {}) => ({
  startPage: "/ask",
  lists,
  conditions,
  pages: [
    { path: "/ask", components, next: [{ path: "/summary" }, { path: "/yes", condition: "test" }], ...page },
    { path: "/yes", next: [{ path: "/summary" }] },
    summary,
  ],
  ...more,
});
const named = (name, value) => ({ name, value: typeof value === "string" ? value : { conditions: [value].flat() } });

async function holds(source, answers) {
  const result = await run(compiled(importDefinition(source)), {
    answers,
    assertions: [{ kind: "pageVisited", pageId: "/yes" }],
  });
  return { passed: true, failed: false }[result.verdict] ?? result.verdict;
}

test.each([
  [compare("p", "is", "false"), { p: false }, { p: true }],
  [compare("one", "is not", "red"), {}, { one: "red" }],
  [compare("some", "contains", "red"), { some: ["blue", "red"] }, { some: ["blue"] }],
  [compare("some", "does not contain", "red"), {}, { some: ["red"] }],
  [compare("n", "is", "5"), { n: "5" }, { n: 6 }],
  [compare("n", "is at least", "5"), { n: 5 }, { n: 4.9 }],
  [compare("n", "is at most", "5"), { n: 5 }, { n: 5.1 }],
  [compare("n", "is more than", "9"), { n: 10 }, { n: 9 }],
  [compare("n", "is less than", "5"), {}, { n: 5 }],
  [compare("t", "is", "{{ x }}"), { t: "{{ x }}" }, { t: "x" }],
  [compare("t", "is longer than", "2"), { t: "abc" }, { t: "ab" }],
  [compare("t", "is shorter than", "2"), { t: "a" }, { t: "ab" }],
  [compare("t", "has length", "2"), { t: "ab" }, { t: "abc" }],
  [compare("d", "is", "2030-01-02"), { d: { day: 2, month: 1, year: 2030 } }, { d: "2030-02-01" }],
  [compare("d", "is before", "2030-01-02"), { d: "2030-01-01" }, { d: "2030-01-02" }],
  [compare("d", "is after", "2030-01-02"), { d: "2030-01-03" }, {}],
  [compare("d", "is at least", ago("18", "years")), { d: "2012-03-31" }, { d: "2012-04-01" }],
  [compare("d", "is more than", ago("1", "months")), { d: "2030-02-27" }, { d: "2030-02-28" }],
  [compare("d", "is at most", ago("3", "days")), { d: "2030-03-28" }, { d: "2030-03-27" }],
  [compare("d", "is less than", ago("3", "days", "in the future")), { d: "2030-04-02" }, { d: "2030-04-03" }],
  [
    compare("d", "is less than", { type: "RelativeTime", timePeriod: "3", timeUnit: "days", direction: "in the past" }),
    { d: "2030-03-29" },
    { d: "2030-03-28" },
  ],
  ["n > -1 and not p or t == 'this or that'", { t: "this or that", p: true }, { n: 0, p: true }],
  ["'red' in some and 3 <= length(t)", { some: ["red"], t: "abc" }, { some: ["red"], t: "ab" }],
  ["d < dateForComparison(-1, 'years')", { d: "2029-03-30" }, { d: "2029-03-31" }],
])("condition %j holds for %j but not %j", async (condition, yes, no) => {
  const source = linked([named("test", condition)]);
  expect([await holds(source, yes), await holds(source, no)]).toEqual([true, false]);
});

test('"and" binds tighter than "or", through groups and references, as JavaScript has it', () => {
  const { parts } = fc.letrec((tie) => ({
    part: fc.oneof({ maxDepth: 2 }, fc.constantFrom("p", "q", "r", "notP"), tie("parts")),
    parts: fc.array(fc.tuple(fc.constantFrom("and", "or"), tie("part")), { minLength: 2, maxLength: 3 }),
  }));
  const asSource = (list, first?) =>
    list.map(([word, part], index) => {
      const coordinator = index === 0 ? first : word;
      if (Array.isArray(part)) return { conditions: asSource(part, coordinator) };
      return part === "notP" ? { conditionName: "notP", coordinator } : compare(part, "is", "true", coordinator);
    });
  const asScript = (list) =>
    list
      .map(
        ([word, part], index) =>
          `${index ? { and: "&&", or: "||" }[word] : ""} ${Array.isArray(part) ? `(${asScript(part)})` : part}`,
      )
      .join(" ");
  return fc.assert(
    fc.asyncProperty(parts, fc.boolean(), fc.boolean(), fc.boolean(), async (list, p, q, r) => {
      const source = linked([named("test", asSource(list)), named("notP", compare("p", "is", "false"))]);
      expect(await holds(source, { p, q, r })).toBe(
        new Function("p", "q", "r", "notP", `return ${asScript(list)}`)(p, q, r, !p),
      );
    }),
    { seed: 8, numRuns: 100 },
  );
});

test.each([
  ["gone == 1 or p", {}, false],
  ["p or gone == 1", {}, true],
  ["not (gone == 1)", {}, false],
  ["not (q and gone == 1)", {}, true],
  ["later == 1 or p", {}, true],
  ["later == 1 or p", ORIGINAL, false],
  ["p or later == 1", ORIGINAL, true],
  ["not (later == 1)", ORIGINAL, false],
  ["q and later == 1 or p", ORIGINAL, true],
  ["p and later == 1 or p", ORIGINAL, false],
  ["isLater or p", ORIGINAL, true],
  ["t == 'x' or p", ORIGINAL, true],
])("a name with no value fails all of the condition that reaches it: %s in %j", async (text, format, expected) => {
  const source = linked([named("test", text), named("isLater", "later == 1")], format);
  source.pages.push({ path: "/later", components: [component("NumberField", "later", { options: {} })] });
  expect(await holds(source, { p: true, q: false })).toBe(expected);
});

test("a page whose condition does not exist is shown, and a telephone number's own pattern is its only rule", async () => {
  const phone = component("TelephoneNumberField", "phone", { schema: { regex: "^\\d+ ext \\d+$" } });
  const pages = [{ path: "/ask", components: [phone] }, { path: "/yes", condition: "gone" }, summary];
  expect(await holds({ engine: "V2", pages }, { phone: "123 ext 4" })).toBe(true);
  expect(compiled(importDefinition({ engine: "V2", pages })).problems).toMatchObject([{ code: "UNKNOWN_FIELD" }]);
});

describe("routing", () => {
  const routeOf = async (source, scenario = {}) => {
    const { execution } = await run(compiled(importDefinition(source)), scenario);
    return [...execution.route, execution.status].join(" ");
  };

  test("the last plain link is the default, a stale one is dropped, and engines differ when none holds", async () => {
    const next = [{ path: "/summary" }, { path: "/yes", condition: "" }, { path: "/gone" }];
    expect(await routeOf(linked([], {}, { next }))).toBe("/ask /yes /summary completed");
    const only = { next: [{ path: "/yes", condition: "undefined" }] };
    expect(await routeOf(linked([], {}, only))).toBe("/ask deadEnd");
    expect(await routeOf(linked([], ORIGINAL, only))).toBe("/ask /summary completed");
    expect(await routeOf(linked([], ORIGINAL, { next: [{ redirect: "https://example.com" }] }))).toBe(
      "/ask https://example.com exited",
    );
  });

  test("the second version goes by the order of pages, and names things by ID", async () => {
    const item = (componentId, operator, itemId, itemsCoordinator?) => ({
      componentId,
      operator,
      type: "ListItemRef",
      value: { listId: "L", itemId, itemsCoordinator },
    });
    const source = {
      engine: "V2",
      startPage: "/summary",
      lists,
      conditions: [
        { id: "both", items: [item("some-id", "contains", ["red-id", "blue-id"], "and")] },
        { id: "neither", items: [item("one-id", "is not", ["red-id", "blue-id"])] },
        {
          id: "either",
          coordinator: "or",
          items: [{ conditionId: "both" }, { componentId: "n-id", operator: "is", type: "NumberValue", value: 0 }],
        },
      ],
      pages: [
        { path: "/ask", components, next: [{ path: "/summary" }] },
        { path: "/stop", controller: "TerminalPageController", condition: "neither" },
        {
          path: "/pets",
          controller: "RepeatPageController",
          condition: "either",
          repeat: { options: { name: "pets" }, schema: { min: 2, max: 200 } },
          components: [component("TextField", "pet")],
        },
        { path: "/summary", controller: "SummaryPageController" },
      ],
    };
    expect(await routeOf(source, { answers: { one: "green" } })).toBe("/ask /stop exited");
    expect(await routeOf(source, { answers: { one: "blue", some: ["red"] } })).toBe("/ask /summary completed");
    expect(await routeOf(source, { answers: { one: "red", some: ["red", "blue"], pet: ["a", "b"] } })).toBe(
      "/ask /pets /pets /summary completed",
    );
    expect(await routeOf(source, { answers: { one: "red", n: 0, pet: ["a"] } })).toBe("/ask /pets validationStopped");
  });

  test("sections keep fields of one name apart, repeat by a count, and reach the outputs", async () => {
    const page = (path, section, to, more = {}) => ({
      path,
      section,
      components: [component("TextField", "name")],
      next: [{ path: to }],
      ...more,
    });
    const source = {
      ...ORIGINAL,
      startPage: "/a",
      outputs: [{ name: "hook", type: "webhook", outputConfiguration: { url: "https://example.com" } }],
      pages: [
        page("/a", "first", "/b", { components: [component("TextField", "name"), component("NumberField", "count")] }),
        page("/b", "second", "/c"),
        page("/c", "guests", "/d", { repeatField: "first.count", components: [component("TextField", "guest")] }),
        page("/d", "first", "/summary", {
          controller: "RepeatingFieldPageController",
          components: [component("MultiInputField", "costs", { children: [component("NumberField", "cost")] })],
        }),
        summary,
      ],
    };
    const answers = { name: "A", "second.name": "B", count: 2, guest: ["x", "y", "z"], cost: [1] };
    const { actions } = await run(compiled(importDefinition(source)), { answers });
    expect(actions[0].payload.body).toEqual({
      name: "A",
      "second.name": "B",
      count: 2,
      guests: [{ guest: "x" }, { guest: "y" }],
      costs: [{ cost: 1 }],
    });
  });
});

test("every component is modelled, and can be answered", async () => {
  const types =
    `Text MultilineText FreeText EmailAddress Website TelephoneNumber Hidden Number YesNo Declaration Radios Select Autocomplete Checkboxes Date
    DateParts DateTime DateTimeParts Time MonthYear UkAddress FileUpload ClientSideFileUpload EastingNorthing LatLong OsGridRef NationalGridFieldNumber Geospatial`.split(
      /\s+/,
    );
  const all = [
    ...types.map((type) => component(`${type}Field`, type, { options: {} })),
    { type: "Para" },
    { type: "List", list: "colours" },
  ];
  const definition = importDefinition(linked([], {}, { components: all, next: [{ path: "/yes" }] }));
  const { scenarios, replayed } = await exploreAndReplay(compiled(definition));
  expect([unsupportedIn(definition), Object.keys(scenarios[0].answers)]).toEqual([[], types]);
  expect(replayed).toMatchObject([{ verdict: "passed", execution: { status: "completed" } }]);
});

const always = [named("test", "true")];
test.each([
  [linked([named("test", compare("t", "rhymes with", "a"))]), "condition", "rhymes with"],
  [linked([named("test", "n + 1 > 2")]), "condition", "n + 1"],
  [linked([named("test", compare("d", "is at least", ago("2", "hours")))]), "condition", "time of day"],
  [linked(always, {}, { components: [component("SignatureField", "s")] }), "field", "SignatureField"],
  [linked(always, {}, { components: [component("PaymentField", "s")] }), "field", "Payments"],
  [linked(always, {}, { components: [component("TextField", "s", { schema: { regex: "(?!a)" } })] }), "field", "(?!a)"],
  [linked(always, {}, { controller: "OwnController" }), "page", "OwnController"],
  [linked(always, { fees: [{ amount: 1 }] }), "page", "Payments"],
])("unsupported %# is listed, and a scenario that meets it is incomplete", async (source, kind, words) => {
  expect(unsupportedIn(importDefinition(source))).toMatchObject([{ kind, reason: expect.stringContaining(words) }]);
  expect(await holds(source, {})).toBe("incomplete");
});

test("a scenario that keeps clear of what is unsupported can pass", async () => {
  const source = linked([named("test", compare("p", "is", "true"))]);
  source.pages[1].controller = "OwnController";
  const assertions = [{ kind: "completed" }];
  expect((await run(compiled(importDefinition(source)), { answers: { p: false }, assertions })).verdict).toBe("passed");
});

test("a damaged file is imported or refused, and never crashes the importer", async () => {
  const whole = linked(
    [named("test", [compare("d", "is at least", ago("1", "days")), compare("some", "contains", "red", "or")])],
    ORIGINAL,
  );
  const property = fc.asyncProperty(damaged(whole), async (source) => {
    const form = await unlessRefused(() => compileForm(importDefinition(source)).form);
    if (form) await unlessRefused(() => run(form, { answers: { p: true } }));
  });
  await fc.assert(property, seeded(300));
});
