import { expect, test } from "vitest";
import { chain, post, saveAndRun, set } from "../support/workflows";
import { edit, fork, runCases, useGreenroom } from "./support";

const world = useGreenroom();

async function saved(definition, body, writeMode = "execute") {
  const { builder } = await world.team();
  const { executionId, workflowId } = await saveAndRun(builder, definition, { writeMode, mockTriggerData: { body } });
  const { id: caseId, notes } = await builder.mcp("save_execution_as_test_case", { executionId });
  async function resultOn(changed) {
    await edit(builder, workflowId, changed);
    return (await runCases(builder, { workflowId })).results[0];
  }
  expect(await resultOn(definition)).toMatchObject({ outcome: "passed", mismatches: [] });
  const spec = async () => (await builder.mcp("get_test_case", { caseId })).spec;
  return { builder, caseId, notes, resultOn, spec };
}

test.each(["execute", "preview"])("a run saved from %s catches a changed message and a further write", async (mode) => {
  const greeting = (word, ...more) => {
    const params = { url: world.service.url, method: "post", query: { n: 1 }, body: { text: `${word} {{ $item }}` } };
    return chain({ key: "http/request", params, forEach: "{{ 1.body.names }}" }, ...more, set({ done: true }));
  };
  const { builder, caseId, resultOn, spec } = await saved(
    greeting("Hello"),
    { names: ["ada", "bo", "cy", "cy"] },
    mode,
  );
  expect((await resultOn(greeting("Hello", post(world.service.url)))).mismatches).toMatchObject([
    { path: "expectedWrites[0].count", expected: 4, actual: 5 },
  ]);
  const { mismatches } = await resultOn(greeting("Bye"));
  expect(mismatches.filter(({ path }) => path.endsWith("text"))).toMatchObject([
    { expected: "Hello ada", actual: "Bye ada" },
    { expected: "Hello bo", actual: "Bye bo" },
    { expected: "Hello cy", actual: "Bye cy" },
  ]);

  await builder.mcp("accept_test_case_result", { caseId });
  expect((await spec()).expectedWrites.map(({ params, count }) => [params?.body.text, count])).toEqual([
    [undefined, 4],
    ["Bye ada", 1],
    ["Bye bo", 1],
    ["Bye cy", 2],
  ]);
});

test("a saved run catches another route to the same output", async () => {
  const definition = fork(set({ size: "small" }));
  const { resultOn } = await saved(definition, { n: 20 });
  definition.steps[1].branches[0].when.right = 100;
  expect((await resultOn(definition)).mismatches).toMatchObject([
    { subject: "route", expected: true, actual: false },
    { subject: "route", expected: false, actual: true },
  ]);
});

test("a saved write holds no credential, and asserts nothing that rests on a placeholder", async () => {
  const { url } = world.service;
  const login = post(url, { user: "ada", password: "sample-literal", token: "{{ 1.body.key }}" });
  const definition = chain(login, post(url, { id: "{{ 2.body.id }}" }), set({ done: true }));
  const { notes, spec } = await saved(definition, { key: "sample-given-value" }, "preview");
  expect(JSON.stringify(await spec())).not.toMatch(/sample-literal|sample-given/);
  expect((await spec()).expectedWrites).toEqual([
    { count: 2 },
    { stepNumber: 2, params: { method: "POST", url, body: { user: "ada" } }, count: 1 },
  ]);
  expect(notes).toEqual([expect.stringContaining("Not every write")]);
});

test("a run with more writes than a case can name still asserts their number", async () => {
  const definition = chain({ ...post(world.service.url, "{{ $item }}"), forEach: "{{ 1.body.items }}" }, set({}));
  const { notes, spec } = await saved(definition, { items: [...Array(300).keys()] }, "preview");
  expect((await spec()).expectedWrites[0]).toEqual({ count: 300 });
  expect(notes).toEqual([expect.stringContaining("Not every write")]);
});
