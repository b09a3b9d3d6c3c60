import { afterAll, beforeAll, expect, test } from "vitest";
import { startGreenroom } from "../support/greenroom";
import { SAMPLE_KEY, startModelProvider } from "../support/model-provider";
import { chain, save } from "../support/workflows";

let greenroom, provider;
beforeAll(async () => {
  provider = await startModelProvider();
  greenroom = await startGreenroom({ allowHosts: [provider.host] });
});
afterAll(async () => {
  await greenroom.stop();
  provider.close();
});

const invalid = (text) => ({ code: "INVALID_INPUT", message: expect.stringMatching(text) });

test("the first model is the default, an admin moves that, and removing it promotes no other", async () => {
  const { admin } = greenroom.workspace();
  const defaults = async () => (await admin.rest("list_models")).items.filter((m) => m.isDefault).map((m) => m.name);
  await provider.addModel(admin, [], { name: "first" });
  await provider.addModel(admin, [], { name: "second" });
  expect(await defaults()).toEqual(["first"]);
  await admin.rest("set_model", { name: "second", isDefault: true });
  expect(await defaults()).toEqual(["second"]);
  const { nextCursor: cursor } = await admin.rest("list_models", { limit: 1 });
  expect(await admin.rest("list_models", { cursor })).toMatchObject({ items: [{ name: "second" }], nextCursor: null });
  await admin.rest("delete_model", { name: "second" });
  expect(await defaults()).toEqual([]);
  await expect(admin.rest("delete_model", { name: "second" })).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("nothing shows the key, only admins see the address, and other workspaces see nothing", async () => {
  const { admin, connect } = greenroom.workspace();
  await provider.addModel(admin, []);
  const seen = await (await connect("read")).mcp("list_models");
  expect(seen.items).toMatchObject([{ name: "sample", provider: "anthropic", baseUrl: null, hasKey: true }]);
  const all = JSON.stringify([await admin.rest("list_models"), await admin.rest("list_activity")]);
  expect(all).toContain(provider.baseUrl);
  expect(all).not.toContain(SAMPLE_KEY);
  expect((await greenroom.workspace().admin.rest("list_models")).items).toEqual([]);
});

test("a saved key goes to no other address", async () => {
  const { admin } = greenroom.workspace();
  await provider.addModel(admin, [{ text: "OK" }]);
  for (const change of [{ baseUrl: `${provider.baseUrl}/other` }, { provider: "openai" }])
    await expect(admin.rest("set_model", { name: "sample", ...change })).rejects.toMatchObject(
      invalid(/apiKey.*again/),
    );
  await admin.rest("set_model", { name: "sample", provider: "openai", baseUrl: `${provider.baseUrl}/` });
  expect((await admin.rest("test_model", { name: "sample" })).ok).toBe(true);
});

test("settings that cannot work are refused by name", async () => {
  const { admin } = greenroom.workspace();
  const model = {
    name: "sample",
    provider: "openai",
    modelId: "sample",
    baseUrl: provider.baseUrl,
    apiKey: SAMPLE_KEY,
  };
  for (const [change, field] of [
    [{ apiKey: null }, /apiKey/],
    [{ apiKey: "two\nlines of key" }, /apiKey/],
    [{ modelId: undefined }, /modelId/],
    [{ provider: "openai_compatible", baseUrl: undefined }, /baseUrl/],
    [{ baseUrl: `http://user:password@${provider.host}` }, /baseUrl/],
    [{ baseUrl: `${provider.baseUrl}?key=1` }, /baseUrl/],
    [{ baseUrl: "models" }, /baseUrl/],
  ]) {
    await expect(admin.rest("set_model", { ...model, ...change })).rejects.toMatchObject(invalid(field));
  }
});

test("the connection test says what is wrong, passes once the key is rotated, and is metered", async () => {
  const { admin } = greenroom.workspace();
  await provider.addModel(admin, [{ ending: "truncated" }], { apiKey: "a-sample-key-that-is-wrong" });
  expect(await admin.rest("test_model", { name: "sample" })).toMatchObject({
    ok: false,
    message: "The model sample answered 401: Incorrect API key provided: [secret:sample]",
  });
  await admin.rest("set_model", { name: "sample", apiKey: SAMPLE_KEY });
  expect((await admin.rest("test_model", { name: "sample" })).ok).toBe(true);
  expect((await admin.rest("get_usage")).aiTokens).toBe(42);
  await admin.rest("stop_all_runs");
  await expect(admin.rest("test_model", { name: "sample" })).rejects.toMatchObject({ code: "MCP_PAUSED" });
});

test("a step that names no model uses whichever is the default", async () => {
  const { admin } = greenroom.workspace();
  const asking = (model) => ({ key: "ai/prompt", params: { prompt: "Hello", model } });
  for (const name of ["first", "second"]) await provider.addModel(admin, [], { name });
  await save(admin, chain(asking()));
  await save(admin, chain(asking(), asking("second")));
  const totals = async () =>
    (await admin.rest("list_workflows_using", { type: "model", names: ["first", "second"] })).items.map(
      ({ total }) => total,
    );
  expect(await totals()).toEqual([2, 1]);
  await admin.rest("set_model", { name: "second", isDefault: true });
  expect(await totals()).toEqual([0, 2]);
});
