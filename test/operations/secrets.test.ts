import { eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { workflows } from "@/db/schema/workflows";
import { startGreenroom, withDatabase } from "../support/greenroom";
import { chain, post, save } from "../support/workflows";

const sample = { name: "CRM_TOKEN", value: "sample-value-one", hosts: ["api.example.com"] };
let greenroom;

beforeAll(async () => (greenroom = await startGreenroom()));
afterAll(() => greenroom.stop());

test("a secret is added, rotated and removed, and its value is in no answer and no entry", async () => {
  const { admin, connect } = greenroom.workspace();
  const added = await admin.rest("set_secret", {
    ...sample,
    hosts: [" API.example.com.", "api.example.com", "b.test:80"],
  });
  expect(added).toMatchObject({ rotated: false, hosts: ["api.example.com", "b.test:80"] });
  await expect(admin.rest("set_secret", { ...sample, replace: false })).rejects.toThrow("already a secret");
  const { rotated, ...summary } = await admin.rest("set_secret", { ...sample, value: "sample-value-two" });
  expect([rotated, summary.createdAt]).toEqual([true, added.createdAt]);
  expect((await (await connect("read")).mcp("list_secrets")).items).toEqual([summary]);

  await admin.rest("delete_secret", { name: sample.name });
  expect((await admin.rest("list_secrets")).items).toEqual([]);
  await expect(admin.rest("delete_secret", { name: sample.name })).rejects.toMatchObject({ code: "NOT_FOUND" });
  const { items } = await admin.rest("list_activity");
  expect(items.map((entry) => entry.summary)).toEqual(
    expect.arrayContaining(["added", "rotated", "removed"].map((verb) => `${verb} the secret CRM_TOKEN`)),
  );
  expect(JSON.stringify([added, summary, items])).not.toContain("sample-value");
});

test.each([
  [{ name: "crm-token" }, "such as CRM_TOKEN"],
  [{ name: "1ST" }, "no digit first"],
  [{ value: "short      " }, "8 characters or more"],
  [{ value: "x".repeat(8193) }, "at most 8192"],
  [{ value: "half a pair \ud800" }, "surrogate"],
  [{ hosts: [] }, "at least one host"],
  [
    { hosts: ["https://hooks.example.com/T0/private-path"] },
    /^hosts\[0\]: Expected a host, not a URL: write hooks.example.com\.$/,
  ],
  [{ hosts: ["*.example.com"] }, "no wildcards"],
  [{ hosts: ["a.example.com,b.example.com"] }, "host or host:port"],
  [{ hosts: ["example.com:99999"] }, "host or host:port"],
])("bad input %# is refused with its cause", async (change, message) => {
  await expect(greenroom.workspace().admin.rest("set_secret", { ...sample, ...change })).rejects.toThrow(message);
});

test("the list is paged by name", async () => {
  const { admin } = greenroom.workspace();
  for (const name of ["C", "A", "B"]) await admin.rest("set_secret", { ...sample, name });
  const first = await admin.rest("list_secrets", { limit: 2 });
  const second = await admin.rest("list_secrets", { cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ name }) => name)).toEqual(["A", "B", "C"]);
});

test("a workflow uses what its newest or its Live revision names, and not what an older one did", async () => {
  const { admin } = greenroom.workspace();
  const using = (name) => chain(post("https://api.example.com", `{{ $secret.${name} }} {{ $secret.EVERY }}`));
  const workflowId = await save(admin, using("OLD"));
  for (const [index, name] of ["LIVE", "NEW"].entries())
    await admin.rest("update_workflow", { workflowId, baseRevision: index + 1, definition: using(name) });
  await greenroom.stop("SIGTERM");
  await withDatabase(greenroom.database, (db) =>
    db.update(workflows).set({ liveRevision: 2 }).where(eq(workflows.id, workflowId)),
  );
  await greenroom.start();

  const { items } = await admin.rest("list_workflows_using", {
    type: "secret",
    names: ["OLD", "LIVE", "NEW", "EVERY"],
  });
  expect(items.map((item) => item.workflows.map(({ live }) => live))).toEqual([[], [true], [false], [true]]);
  expect((await admin.rest("list_workflows_using", { type: "key", names: ["NEW"] })).items[0].total).toBe(0);
});
