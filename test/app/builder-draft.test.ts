import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { Draft } from "@/app/w/[teamId]/workflows/[workflowId]/_builder/draft/draft";
import { merge } from "@/app/w/[teamId]/workflows/[workflowId]/_builder/draft/merge";
import { movesFor, renumber } from "@/app/w/[teamId]/workflows/[workflowId]/_builder/draft/renumber";
import {
  changeStep,
  highestNumber,
  insertStep,
  removeStep,
} from "@/app/w/[teamId]/workflows/[workflowId]/_builder/edits";
import { literalIn } from "@/app/w/[teamId]/workflows/[workflowId]/_builder/form/schema";
import { problemWords } from "@/app/w/[teamId]/workflows/[workflowId]/_builder/panel/problem-words";
import { blankStep } from "@/app/w/[teamId]/workflows/[workflowId]/_builder/step-types";
import { compileWorkflow, STEP_KINDS } from "@/lib/steps/catalogue";
import { definitionIn } from "@/lib/workflows/from-file";
import { openDashboard } from "../support/dashboard";
import { chain, set } from "../support/workflows";

const START = chain(set({ a: 1, b: 1 }), set({ c: 1 }));
const fields = (stepNumber, values) => (now) => changeStep(now, stepNumber, { params: { fields: values } });
const add =
  (name, from, values = {}) =>
  (now) =>
    insertStep(now, { step_number: highestNumber(now) + 1, name, ...set(values) }, { from });
const outline = ({ steps }) =>
  steps.map(({ step_number, name, next = [] }) => `${step_number} ${name} > ${next.toSorted()}`).sort();

describe("a draft that someone else edits too", () => {
  let dashboard, admin;
  beforeAll(async () => {
    dashboard = await openDashboard();
    ({ admin } = dashboard.workspace());
  });
  afterAll(() => dashboard.close());

  async function open() {
    const { workflowId } = await admin.call("create_workflow", { definition: START });
    const stored = () => admin.call("get_workflow", { workflowId });
    const write = (baseRevision, definition) => admin.call("update_workflow", { workflowId, baseRevision, definition });
    const server = {
      save: (...args) =>
        write(...args).then(
          (result) => ({ ok: true, result }),
          (error) => ({ ok: false, error }),
        ),
      readAfter: (known) => stored().then((saved) => ({ ok: true, result: saved.revision > known ? saved : null })),
    };
    const theyEdit = (change) => stored().then(({ revision, definition }) => write(revision, change(definition)));
    const saved = async () => (await draft.flush(), (await stored()).definition);
    const draft = new Draft({ revision: 1, definition: START }, server);
    return { draft, server, theyEdit, saved };
  }

  test("saves a run of keys as one revision, and undoes it as one edit", async () => {
    const { draft } = await open();
    for (const a of ["h", "he", "hey"]) draft.edit(fields(2, { a }), "a");
    expect(await draft.flush()).toBe(2);
    draft.step("undo");
    expect(draft.state.definition).toEqual(START);
    expect(await draft.flush()).toBe(3);
  });

  test("keeps both edits of one step, and an undo takes back only mine", async () => {
    const { draft, theyEdit, saved } = await open();
    draft.edit(fields(2, { a: "mine", b: 1 }));
    await theyEdit(fields(2, { a: 1, b: "theirs" }));
    expect((await saved()).steps[1].params.fields).toEqual({ a: "mine", b: "theirs" });
    draft.step("undo");
    expect((await saved()).steps[1].params.fields).toEqual({ a: 1, b: "theirs" });
    draft.step("redo");
    expect((await saved()).steps[1].params.fields).toEqual({ a: "mine", b: "theirs" });
  });

  test("keeps their value where we both changed it, through an undo too, until I choose mine", async () => {
    const { draft, theyEdit, saved } = await open();
    draft.edit(fields(3, { c: "mine" }));
    await theyEdit(fields(3, { c: "theirs" }));
    await draft.flush();
    expect(draft.state.held[0].clashes).toEqual([{ path: ["steps", "3", "params", "fields", "c"], mine: "mine" }]);
    expect(draft.step("undo")).toHaveLength(1);
    expect((await saved()).steps[2].params.fields.c).toBe("theirs");
    draft.settle("mine");
    expect((await saved()).steps[2].params.fields.c).toBe("mine");
  });

  test("moves my new step when theirs took its number, with what refers to it", async () => {
    const { draft, theyEdit, saved } = await open();
    draft.edit(add("Mine", 3, { x: 1 }));
    draft.edit(add("Reader", 4, { y: '{{ 4.x + 4.5 }} {{ 4 }} {{ length(step(4)) * 4 }} {{ "4.x" }} 4.x' }));
    await theyEdit(add("Theirs", 3));
    const merged = await saved();
    expect(outline(merged).slice(2)).toEqual(["3 Step 3 > 4,6", "4 Theirs > ", "5 Reader > ", "6 Mine > 5"]);
    expect(merged.steps.find(({ name }) => name === "Reader").params.fields.y).toBe(
      '{{ 6.x + 4.5 }} {{ 6 }} {{ length(step(6)) * 4 }} {{ "4.x" }} 4.x',
    );
    draft.step("undo");
    draft.step("undo");
    expect(outline(await saved()).slice(2)).toEqual(["3 Step 3 > 4", "4 Theirs > "]);
  });

  test("keeps a step that I deleted and they changed, with its link", async () => {
    const { draft, theyEdit, saved } = await open();
    draft.edit((now) => removeStep(now, 3));
    await theyEdit(fields(3, { c: "theirs" }));
    expect(outline(await saved())).toEqual(outline(START));
  });

  test("holds an edit while the server is away, and saves it when it is back", async () => {
    const { draft, server } = await open();
    vi.spyOn(server, "save").mockResolvedValueOnce({ ok: false, error: { code: "INTERNAL_ERROR" } });
    draft.edit(fields(3, { c: "mine" }));
    expect(await draft.flush()).toBe(null);
    expect(await draft.poll()).toBe(2);
  });

  test("knows its own save when the answer to it was lost", async () => {
    const { draft, server, saved } = await open();
    const { save } = server;
    const lost = { ok: false, error: { code: "INTERNAL_ERROR" } };
    vi.spyOn(server, "save").mockImplementationOnce((...args) => save(...args).then(() => lost));
    draft.edit(add("Mine", 3, { x: 1 }));
    expect(await draft.flush()).toBe(null);
    draft.edit(fields(4, { x: 12 }));
    expect((await saved()).steps.slice(3)).toMatchObject([{ step_number: 4, params: { fields: { x: 12 } } }]);
    expect(draft.state.held).toEqual([]);
  });

  test("a problem is put in the words of the form", async () => {
    const { items } = await admin.call("list_step_types", { limit: 200 });
    const types = new Map(items.map((type) => [type.key, type]));
    function wordsFor(step) {
      const definition = types.get(step.key).effect === "trigger" ? { ...START, steps: [step] } : chain(step);
      return compileWorkflow(definition).problems.map((problem) => problemWords(problem, step, types));
    }
    const blank = (key) => blankStep(types.get(key), 2);
    expect(wordsFor(blank("store/get"))).toEqual(["Fill in “Store”. Fill in “Key”."]);
    expect(wordsFor({ ...blank("errorTrigger"), params: { workflowIds: [""] } })).toEqual([
      "“Workflows”, item 1: Expected a workflow's ID.",
    ]);
    expect(wordsFor({ ...blank("flow/switch"), forEach: "{{ 1.body }}" })).toContain(
      "Switch cannot have “Run for each item of”. Put the step inside a Repeater instead.",
    );
    const all = STEP_KINDS.flatMap(({ key }) => wordsFor(blank(key)));
    expect(all.filter((words) => /["{_/]|[a-z][A-Z]|expected|params/.test(words))).toEqual([]);
  });
});

test("a merge of any two runs of edits has no loose link, and loses no step or name that they wrote", () => {
  const edits = fc.array(fc.tuple(fc.constantFrom("add", "remove", "rename"), fc.nat()), { maxLength: 6 });
  const play = (who, list) =>
    list.reduce((now, [what, at], index) => {
      const number = now.steps[at % now.steps.length].step_number;
      if (what === "add") return add(`${who} ${index}`, number)(now);
      if (what === "rename") return changeStep(now, number, { name: `${who} ${index}` });
      return number === 1 ? now : removeStep(now, number);
    }, START);
  const names = ({ steps }, who) => steps.map(({ name }) => name).filter((name) => name.startsWith(who));
  const property = fc.property(edits, edits, (my, their) => {
    const [mine, theirs] = [play("mine", my), play("theirs", their)];
    const { merged, clashes } = merge({ base: START, mine: renumber(mine, movesFor(START, mine, theirs)), theirs });
    expect(compileWorkflow(merged).problems.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(names(merged, "theirs").sort()).toEqual(names(theirs, "theirs").sort());
    for (const name of names(mine, "mine")) expect(JSON.stringify([merged, clashes])).toContain(name);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("typed text becomes a number only where nothing is lost", () => {
  const typed = ["12", "-0.5", "007", "1.10", "1e3", "9007199254740993", "true", "{{ 1 }}"];
  expect(typed.map((text) => literalIn(text, ["string", "number", "boolean"]))).toEqual([
    12,
    -0.5,
    ...typed.slice(2, 6),
    true,
    "{{ 1 }}",
  ]);
  expect(literalIn("1.10", ["number"])).toBe(1.1);
});

test("an import reads a pulled file, and names what is wrong with another", () => {
  const read = (value) => definitionIn(Buffer.from(`\ufeff${JSON.stringify(value)}`));
  expect(read({ workflowId: "x", definition: START, cases: [] })).toEqual(START);
  expect(() => read({ name: "Sample", step: [] })).toThrow('did you mean "steps"');
  expect(() => definitionIn(Buffer.from('{"name":"café","steps":[]}', "latin1"))).toThrow("not UTF-8");
});
