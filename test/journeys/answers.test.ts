import { expect, test } from "vitest";
import { checkDefinition } from "@/lib/journeys/model/compile";
import { ask, choices, compiled, field, is, run } from "./support";

const refused = (code, part?) => ({ code, part });
const home = { addressLine1: "1 Sample Street", town: "Leeds", postcode: "ls1 1aa" };
const sizes = { choices: [...choices(1, 2, 3), { id: "none", exclusive: true }] };

test.each([
  ["text", {}, "  a ", "a"],
  ["text", {}, "  ", refused("required")],
  ["text", { required: false }, "", null],
  ["text", { default: "shown" }, undefined, "shown"],
  ["text", { default: "shown" }, "", refused("required")],
  ["text", { minLength: 2 }, "a", refused("minLength")],
  ["text", { maxLength: 2 }, "ab", "ab"],
  ["text", { maxLength: 2 }, "abc", refused("maxLength")],
  ["text", { maxWords: 2 }, "a b\nc", refused("maxWords")],
  ["text", { pattern: "^(a+)+$" }, `${"a".repeat(50)}!`, refused("pattern")],
  ["text", {}, "{{ @.x }}", "{{ @.x }}"],
  ["text", { checks: [{ must: is("x", "ne", "no"), message: "Not that." }] }, "no", refused("check")],
  ["email", {}, "a@b", refused("format")],
  ["phone", {}, "+44 (0)1632 960000", "+44 (0)1632 960000"],
  ["url", {}, "javascript:alert(1)", refused("format")],
  ["number", { min: 0 }, "0", 0],
  ["number", { min: 0 }, -1, refused("min")],
  ["number", {}, "1,5", refused("format")],
  ["number", { decimals: 2 }, 1.005, refused("decimals")],
  ["boolean", {}, false, false],
  ["boolean", {}, "maybe", refused("format")],
  ["declaration", {}, false, refused("required")],
  ["choice", sizes, "2", 2],
  ["choice", sizes, 4, refused("choice")],
  ["choices", sizes, [1, "1", 3], [1, 3]],
  ["choices", sizes, [], refused("required")],
  ["choices", { ...sizes, required: false }, [], []],
  ["choices", sizes, [1, "none"], refused("exclusive")],
  ["choices", { ...sizes, maxItems: 1 }, [1, 2], refused("maxItems")],
  ["date", {}, { day: "29", month: 2, year: 2028 }, "2028-02-29"],
  ["date", {}, { day: 29, month: 2, year: 2029 }, refused("format")],
  ["date", {}, { day: 1, month: 2, year: 29 }, refused("format")],
  ["date", {}, "01/02/2030", refused("format")],
  ["date", {}, { day: "", month: "", year: "" }, refused("required")],
  ["date", { maxDaysInFuture: 0 }, "2030-04-01", refused("max")],
  ["date", { maxDaysInPast: 30 }, "2030-03-01", "2030-03-01"],
  ["date", { maxDaysInPast: 30 }, "2030-02-28", refused("min")],
  ["monthYear", {}, { month: 3, year: 2007 }, "2007-03"],
  ["time", {}, { hour: 24, minute: 0 }, refused("format")],
  ["dateTime", {}, { day: 1, month: 2, year: 2030, hour: 9, minute: 0 }, "2030-02-01T09:00"],
  ["address", {}, home, home],
  ["address", {}, { ...home, postcode: "nowhere" }, refused("pattern", "postcode")],
  ["address", { required: false }, { town: "Leeds" }, refused("required", "addressLine1")],
  ["files", { accept: ["image/*", ".pdf"] }, "A.PDF", [{ name: "A.PDF" }]],
  ["files", { accept: ["image/*"] }, [{ name: "a", type: "text/plain" }], refused("accept")],
  ["features", {}, [{ type: "Point" }], refused("format")],
])("%s %j answered %j gives %j", async (type, rules, x, expected) => {
  const form = compiled({ pages: [{ id: "page", fields: [field("x", type, rules)] }] });
  const {
    validation: [error],
    values,
  } = await run(form, { answers: { x }, output: { values: ["x"] } });
  expect(error ? refused(error.code, error.part) : values.x).toEqual(expected);
});

const http = (more) => ({ id: "call", type: "http", params: { url: "https://example.com" }, ...more });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(`n${index}`, index));

test.each([
  [{ pages: [ask("a", "text", { next: [{ to: "bb" }] }), ask("b")] }, "MISSING_PAGE", 'no page "bb"'],
  [{ pages: [ask("a"), ask("a")] }, "DUPLICATE_ID", '"a"'],
  [{ pages: [ask("call", "text", { actions: [http()] })] }, "DUPLICATE_ID", '"call"'],
  [{ pages: [{ id: "a", fields: [field("x", "text", { min: 3 })] }] }, "INVALID_FIELD", "min does not apply"],
  [{ pages: [{ id: "a", fields: [field("x", "date", { min: "1/2/2030" })] }] }, "INVALID_FIELD", "type date"],
  [{ pages: [{ id: "a", fields: [field("x", "text", { pattern: "(?=a)" })] }] }, "INVALID_PATTERN", "(?=a)"],
  [{ pages: [{ id: "a", actions: [http({ mock: { rows: [] } })] }] }, "INVALID_ACTION", "status or error"],
  [{ pages: [{ id: "a", actions: [http({ params: { url: "{{ $secret.A }}" } })] }] }, "UNKNOWN_REFERENCE", "$secret.A"],
  [{ pages: [ask("a", "text", { when: is("a", "equals", 1) })] }, "INVALID_CONDITION", '"equals"'],
  [
    {
      pages: [ask("a")],
      conditions: [
        { id: "p", when: "q" },
        { id: "q", when: "p" },
      ],
    },
    "CYCLE",
    "itself",
  ],
  [{ pages: [ask("age"), ask("b", "text", { when: is("aeg", "exists") })] }, "UNKNOWN_FIELD", '"aeg"'],
  [{ pages: [{ id: "a", kind: "exit" }, ask("b")] }, "UNREACHABLE_PAGE", '"b"'],
  [{ pages: [{ id: "a", feilds: [] }] }, "INVALID_INPUT", 'did you mean "fields"'],
  [{ pages: many(201, (id) => ({ id })) }, "LIMIT_EXCEEDED", "201 pages, past the limit of 200"],
  [{ pages: [{ id: "a", fields: many(2001, (id) => field(id)) }] }, "LIMIT_EXCEEDED", "2001 fields"],
])("problem %#", (definition, code, words) => {
  const { form, problems } = checkDefinition(JSON.parse(JSON.stringify({ name: "Sample", ...definition })));
  expect(problems[0]).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(form === undefined).toBe(problems[0].severity === "error");
});
