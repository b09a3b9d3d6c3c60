import { expect, test } from "vitest";
import { mutationSchema } from "@/lib/engine/mutation-schema";
import { applyMutations } from "@/lib/engine/mutations";
import { post, set, start, step } from "./support";

const original = () => ({
  name: "Sample",
  output: "{{ 5 }}",
  steps: [
    start(2),
    step(2, "flow/switch", {}, { branches: [{ id: "rest", next: [5] }] }),
    post(5, "a", { saveAs: "a" }),
  ],
});
const apply = (definition, ...mutations) =>
  applyMutations(
    definition,
    mutations.map((one) => mutationSchema.parse(one)),
  );

test("a batch applies in order, and leaves the original alone", () => {
  const before = original();
  const after = apply(
    before,
    { op: "add_step", step: { name: "Step 6", key: "data/set", params: { fields: {} } }, from: 2, branch: "rest" },
    { op: "connect", from: 6, to: 5 },
    { op: "disconnect", from: 2, to: 5, branch: "rest" },
    { op: "update_step", stepNumber: 5, changes: { saveAs: null, params: { method: "PUT", body: null } } },
    { op: "rename", name: "Renamed" },
    { op: "set_output" },
    { op: "set_input_schema", inputSchema: { type: "object" } },
  );
  expect(after).toStrictEqual({
    name: "Renamed",
    inputSchema: { type: "object" },
    steps: [
      start(2),
      step(2, "flow/switch", {}, { branches: [{ id: "rest", next: [6] }] }),
      step(5, "http/request", { method: "PUT", url: "https://api.example.com/notes" }),
      set(6, {}, { next: [5] }),
    ],
  });
  expect(before).toEqual(original());
});

test("removing a step removes the links to it, and renumbers nothing", () => {
  expect(apply(original(), { op: "remove_step", stepNumber: 2 }).steps).toEqual([start(), original().steps[2]]);
  expect(apply(original(), { op: "remove_step", stepNumber: 5 }).steps[1].branches).toEqual([{ id: "rest", next: [] }]);
});

test("set_branches replaces them all", () => {
  const branches = [{ id: "other" }];
  expect(apply(original(), { op: "set_branches", stepNumber: 2, branches }).steps[1].branches).toEqual(branches);
});

test.each([
  [{ op: "remove_step", stepNumber: 9 }, "no step 9"],
  [{ op: "remove_step" }, '"stepNumber" is required'],
  [{ op: "rename", name: "A", stepNumber: 5 }, '"stepNumber" does not belong'],
  [{ op: "add_step", step: set(5, {}) }, "already"],
  [{ op: "connect", from: 2, to: 5, branch: "rst" }, 'no branch "rst"'],
  [{ op: "disconnect", from: 2, to: 5 }, "no such link"],
  [{ op: "update_step", stepNumber: 5, changes: { step_number: 6 } }, "never changes"],
  [{ op: "update_step", stepNumber: 5, changes: { foreach: "{{ 1 }}" } }, '"forEach"'],
])("%j is refused by its index", (mutation, words) => {
  const before = original();
  const attempt = () => apply(before, { op: "rename", name: "Renamed" }, mutation);
  expect(attempt).toThrow(expect.objectContaining({ code: "INVALID_INPUT" }));
  expect(attempt).toThrow("mutations[1]");
  expect(attempt).toThrow(words);
  expect(before).toEqual(original());
});
