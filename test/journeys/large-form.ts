import { choices, field, is } from "./support";

const TYPES = [
  ["text", { maxLength: 50 }, "Sample"],
  ["text", { pattern: "^[A-Z]{2}\\d{4}$" }, "AB1234"],
  ["email", {}, "sample@example.com"],
  ["number", { min: 0, max: 100 }, 42],
  ["date", {}, { day: 1, month: 2, year: 2000 }],
  ["choice", { choices: choices("a", "b", "c") }, "b"],
  ["choices", { choices: choices("a", "b", "c") }, ["a", "c"]],
  ["address", {}, { addressLine1: "1 Sample Street", town: "Leeds", postcode: "LS1 1AA" }],
  ["phone", {}, "01632 960000"],
  ["boolean", {}, true],
];

/** Ten fields of mixed types on each page. Every fourth page is shown only after a yes, and the last one sends it all. */
export function largeForm(pageCount) {
  const answers = {};
  const pages = Array.from({ length: pageCount }, (_, page) => ({
    id: `page${page}`,
    when: page % 4 === 2 ? is(`f${page - 1}_9`, "eq", true) : undefined,
    fields: TYPES.map(([type, rules, answer], index) => {
      answers[`f${page}_${index}`] = answer;
      return field(`f${page}_${index}`, type, rules);
    }),
  }));
  const send = {
    id: "send",
    type: "http",
    params: { url: "https://example.com", body: "{{ $.trigger }}" },
    mock: { status: 200 },
  };
  Object.assign(pages.at(-1), { kind: "summary", actions: [send] });
  return { definition: { name: "Sample large form", pages }, answers };
}
