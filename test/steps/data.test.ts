import { expect, test } from "vitest";
import { chain, is, run, runStep, set, step } from "../engine/support";

const books = [
  { id: 1, shelf: "a", pages: 100 },
  { id: 2, shelf: "b", pages: null },
  { id: 3, shelf: "a", pages: 300 },
  { id: 4, shelf: "b", pages: 20 },
];
const [items, pages, shelf] = ["{{ 1 }}", "{{ $item.pages }}", "{{ $item.shelf }}"];

test("forEach is one attempt, whose output is the list", async () => {
  const result = await run(chain(set(2, { at: "{{ $index }}:{{ $item }}" }, { forEach: items })), ["a", null]);
  expect(result).toMatchObject({ order: "1 2", output: [{ at: "0:a" }, { at: "1:" }], warnings: [] });
});

test("forEach says which item failed, and refuses what is no list", async () => {
  const steps = chain(set(2, { half: "{{ $item / 2 }}" }, { forEach: items }));
  expect((await run(steps, [2, "x"])).failure.message).toMatch(/^Item 1: /);
  expect((await run(steps, {})).failure).toMatchObject({
    code: "INVALID_PARAMS",
    message: expect.stringContaining("an object"),
  });
});

test.each([
  [{ where: is(pages, "gte", 100) }, [1, 3]],
  [{ sortBy: pages }, [4, 1, 3, 2]],
  [{ sortBy: pages, descending: true }, [3, 1, 4, 2]],
  [{ uniqueBy: shelf }, [1, 2]],
  [{ sortBy: pages, descending: true, uniqueBy: shelf, limit: "{{ 1.length }}" }, [3, 4]],
  [{ where: is("{{ $index }}", "gt", 0), limit: 2 }, [2, 3]],
  [{ limit: 0 }, []],
])("data/list with %j", async (params, ids) => {
  expect((await runStep("data/list", { items, ...params }, books)).output.map(({ id }) => id)).toEqual(ids);
  expect(books.map(({ id }) => id)).toEqual([1, 2, 3, 4]);
});

test("data/list under forEach has an $item of its own", async () => {
  const list = step(2, "data/list", { items: "{{ $item }}", where: is("{{ $item }}", "gt", 1) }, { forEach: items });
  expect((await run(chain(list), [[1, 2], [3]])).output).toEqual([[2], [3]]);
});

test("data/list does not sort numbers among text", async () => {
  expect((await runStep("data/list", { items, sortBy: "{{ $item }}" }, [1, "2"])).failure.code).toBe("INVALID_PARAMS");
});

const fields = {
  all: { op: "count" },
  ...Object.fromEntries(["count", "sum", "min", "max", "average"].map((op) => [op, { op, of: pages }])),
};

test.each([
  [books, { all: 4, count: 3, sum: 420, min: 20, max: 300, average: 140 }],
  [[], { all: 0, count: 0, sum: 0, min: null, max: null, average: null }],
])("data/aggregate, case %#", async (data, output) => {
  expect((await runStep("data/aggregate", { items, fields }, data)).output).toEqual(output);
});

test("data/aggregate by group", async () => {
  expect(
    (await runStep("data/aggregate", { items, groupBy: shelf, fields: { sum: fields.sum } }, books)).output,
  ).toEqual([
    { group: "a", sum: 400 },
    { group: "b", sum: 20 },
  ]);
});

test("data/aggregate does not sum text", async () => {
  const { failure } = await runStep("data/aggregate", { items, fields }, [{ pages: "12" }]);
  expect(failure.message).toBe('The sum "sum" cannot take the text "12".');
});
