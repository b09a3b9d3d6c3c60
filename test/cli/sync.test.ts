import { rmSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { fileNameOf } from "@/lib/file-name";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain, save, set } from "../support/workflows";
import { checkout } from "./support";

let greenroom;
beforeAll(async () => (greenroom = await startGreenroom()));
afterAll(() => greenroom.stop());

const FILE = "sample-workflow.json";
const inputSchema = { type: "object", required: ["n"] };
const greeter = (greeting) => ({ ...chain(set({ greeting })), inputSchema });

async function pulled() {
  const { admin, connect } = greenroom.workspace();
  const workflowId = await save(admin, greeter("Grüße"));
  const add = async (name, more = {}) =>
    (await admin.rest("create_test_case", { workflowId, name, input: { n: 1 }, ...more })).id;
  const ids = [
    await add("One", { expectedOutput: null, assertionMode: "exact" }),
    await add("Two", { mocks: [{ stepNumber: 2, output: 1 }] }),
  ];
  const local = checkout(greenroom.url, admin.token);
  async function succeeds(...args) {
    const { code, output } = await local.run(...args);
    expect(code, output).toBe(0);
    return output;
  }
  async function fails(...args) {
    const { code, output } = await local.run(...args);
    expect(code, output).toBe(1);
    return output;
  }
  await succeeds("pull");
  const lastChange = async () => (await admin.rest("list_activity", { outcome: "ok", limit: 1 })).items[0].id;
  const caseNames = async () => (await admin.rest("get_test_cases")).items.map(({ name }) => name);
  return { ...local, admin, connect, workflowId, ids, add, succeeds, fails, lastChange, caseNames };
}

test("pull then push changes nothing, with a byte-order mark and CRLF too", async () => {
  const { succeeds, read, text, write, snapshot, lastChange, workflowId, ids } = await pulled();
  expect(read(FILE)).toEqual({
    workflowId,
    definition: greeter("Grüße"),
    cases: [
      { id: ids[0], name: "One", input: { n: 1 }, assertionMode: "exact", expectedOutput: null },
      {
        id: ids[1],
        name: "Two",
        input: { n: 1 },
        assertionMode: "none",
        mocks: [{ stepNumber: 2, key: "data/set", output: 1 }],
      },
    ],
  });
  write(FILE, `\ufeff${text(FILE).replaceAll("\n", "\r\n")}`);
  const before = [snapshot(), await lastChange()];
  expect(await succeeds("push")).toBe("Nothing to push.\n");
  expect(await succeeds("pull")).toBe("No file changed.\n");
  expect([snapshot(), await lastChange()]).toEqual(before);
});

test("push saves edits and creates what is new, once", async () => {
  const { admin, succeeds, edit, write, read, text, workflowId, ids, caseNames } = await pulled();
  edit(FILE, (file) => {
    file.definition = greeter("Hello");
    file.cases[1].mocks = [];
    file.cases.push({ name: "Three", input: { n: 3 }, expectedOutput: { greeting: "Hello" } });
  });
  const fresh = {
    definition: { ...greeter("Hi"), name: "New" },
    cases: [{ name: "Four", input: { n: 4 }, mocks: [{ stepNumber: 2, output: 1 }] }],
  };
  write("new.json", JSON.stringify(fresh));
  const lock = text("greenroom.lock.json");
  expect(await succeeds("push")).toContain("Pushed 5 changes.");
  expect(await admin.rest("get_workflow", { workflowId })).toMatchObject({ revision: 2, definition: greeter("Hello") });
  expect((await admin.rest("get_test_case", { caseId: ids[1] })).spec.mocks).toEqual([]);
  expect(read("new.json")).toMatchObject({ workflowId: expect.any(String), cases: [{ id: expect.any(Number) }] });
  expect(await succeeds("pull")).toBe("No file changed.\n");

  // As in a CI job, which does not commit what its push wrote.
  write("new.json", JSON.stringify(fresh));
  write("greenroom.lock.json", lock);
  expect(await succeeds("push")).toBe("Nothing to push.\n");
  expect((await caseNames()).sort()).toEqual(["Four", "One", "Three", "Two"]);
});

test("one bad file stops the whole push, and each is named with its cause", async () => {
  const { fails, edit, write, text, pathOf, lastChange } = await pulled();
  edit(FILE, (file) => (file.definition = greeter("Hello")));
  const before = await lastChange();
  const rounds = [
    {
      "a.json": ['{\n "definition": {},\n}', "not valid JSON.*line 3"],
      "b.json": [Buffer.from('"café"', "latin1"), "not UTF-8"],
      "c.json": [JSON.stringify({ definition: greeter(""), case: [] }), 'did you mean "cases"'],
      "z.json": [text(FILE), "is also in"],
    },
    {
      "w.json": [JSON.stringify({ definition: { ...greeter(""), name: "W\0" } }), "NUL character"],
      "x.json": [JSON.stringify({ definition: { ...chain({ key: "data/sett" }), name: "X" } }), "data/sett"],
      "y.json": [
        JSON.stringify({ definition: { ...greeter(""), name: "Y" }, cases: [{ name: "Empty" }] }),
        "Empty.*inputSchema",
      ],
    },
  ];
  for (const files of rounds) {
    for (const [name, [content]] of Object.entries(files)) write(name, content);
    const output = await fails("push");
    for (const [name, [, cause]] of Object.entries(files)) {
      expect(output).toMatch(new RegExp(`^workflows/${name}: .*${cause}`, "m"));
      rmSync(pathOf(name));
    }
  }
  expect(await lastChange()).toBe(before);
});

test("neither side overwrites the other's edits, and edits to different parts merge", async () => {
  const { admin, succeeds, fails, edit, read, workflowId, ids, lastChange, caseNames } = await pulled();
  await admin.rest("update_workflow", { workflowId, baseRevision: 1, definition: greeter("Theirs") });
  await admin.rest("update_test_case", { caseId: ids[0], name: "One, theirs" });
  edit(FILE, (file) => (file.cases[1].name = "Two, ours"));
  await succeeds("push");
  expect(await caseNames()).toEqual(["One, theirs", "Two, ours"]);
  edit(FILE, (file) => (file.cases[1].name = "Two, unpushed"));
  await succeeds("pull");
  expect(read(FILE)).toMatchObject({
    definition: greeter("Theirs"),
    cases: [{ name: "One, theirs" }, { name: "Two, unpushed" }],
  });

  await admin.rest("update_workflow", { workflowId, baseRevision: 2, definition: greeter("Theirs again") });
  await admin.rest("update_test_case", { caseId: ids[1], input: { n: 2 } });
  edit(FILE, (file) => (file.definition = greeter("Ours")));
  const before = [read(FILE), await lastChange()];
  expect(await fails("pull")).toMatch(/The definition has changed both[^]*“Two, unpushed” has changed both/);
  expect(await fails("push")).toMatch(/The definition has changed on the server[^]*“Two, unpushed” has changed on/);
  expect([read(FILE), await lastChange()]).toEqual(before);
  await succeeds("push", "--force");
  expect((await admin.rest("get_workflow", { workflowId })).definition).toEqual(greeter("Ours"));
  expect((await admin.rest("get_test_case", { caseId: ids[1] })).spec.input).toEqual({ n: 1 });
});

test("nothing is deleted unless asked, and never what the folder has not seen", async () => {
  const { admin, connect, succeeds, fails, runWith, edit, read, names, pathOf, ids, add, caseNames } = await pulled();
  const other = await save(admin, { ...greeter("Hi"), name: "Sample workflow" });
  edit(FILE, (file) => file.cases.shift());
  await add("Three");
  await succeeds("push");
  expect(await caseNames()).toEqual(["One", "Two", "Three"]);
  const { token } = await connect("build");
  expect((await runWith({ GREENROOM_TOKEN: token }, "push", "--delete")).output).toContain("only with Full access");
  await succeeds("push", "--delete");
  expect(await caseNames()).toEqual(["Two", "Three"]);

  await admin.rest("delete_test_case", { caseId: ids[1] });
  await succeeds("pull");
  expect(names()).toEqual(["greenroom.lock.json", "sample-workflow-2.json", FILE]);
  expect(read(FILE).cases.map(({ name }) => name)).toEqual(["Two", "Three"]);
  await admin.rest("delete_workflow", { workflowId: other });
  await succeeds("pull", "--delete");
  expect(names()).toEqual(["greenroom.lock.json", FILE]);
  expect(read(FILE).cases.map(({ name }) => name)).toEqual(["Three"]);

  rmSync(pathOf(FILE));
  const unseen = await add("Four");
  expect(await fails("push", "--delete")).toContain("has changed on the server");
  await admin.rest("delete_test_case", { caseId: unseen });
  await succeeds("push", "--delete");
  expect((await admin.rest("list_workflows")).items).toEqual([]);
});

test("a token at the Data Store level none pulls no store's data, and deletes no case for that", async () => {
  const { admin, connect, runWith, snapshot, caseNames } = await pulled();
  await admin.rest("create_data_store", { name: "People" });
  await admin.rest("put_data_store_row", { store: "People", key: "a", value: "stored-sample-value" });
  const workflowId = await save(admin, chain({ key: "store/get", params: { store: "People", key: "a" } }));
  const { executionId } = await admin.rest("run_workflow_test", { workflowId, writeMode: "preview", ...freshKey() });
  await admin.rest("save_execution_as_test_case", { executionId, name: "Stored" });
  const blind = { GREENROOM_TOKEN: (await connect("full", { dataStoreData: "none" })).token };
  expect((await runWith(blind, "pull")).output).toContain("“Stored” holds data from a Data Store");
  expect(JSON.stringify(snapshot())).not.toContain("stored-sample-value");
  await runWith(blind, "push", "--delete");
  expect(await caseNames()).toContain("Stored");
});

test.each([
  ["../../Orders/EU", "orders-eu"],
  ["Größe prüfen", "grosse-prufen"],
  ["CON", "con-workflow"],
  ["注文", "workflow"],
  ["greenroom.lock", "greenroom-lock"],
  ["a".repeat(200), "a".repeat(60)],
])("the file of %j is named %s", (name, stem) => expect(fileNameOf(name)).toBe(stem));
