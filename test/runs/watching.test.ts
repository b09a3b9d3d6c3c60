import { afterAll, beforeAll, expect, test } from "vitest";
import { LIMITS } from "@/lib/limits";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { SAMPLE_KEY, startModelProvider } from "../support/model-provider";
import { startService } from "../support/service";
import { chain, code, post, save, saveAndRun } from "../support/workflows";
import { open, statuses, watch } from "./streams";

let greenroom, provider, service;
beforeAll(async () => {
  [provider, service] = await Promise.all([startModelProvider(), startService()]);
  greenroom = await startGreenroom({ allowHosts: [provider.host, service.host] });
});
afterAll(async () => {
  await greenroom.stop();
  provider.close();
  service.close();
});

const ask = { key: "ai/prompt", params: { prompt: "Hello" } };
const start = async (client, definition, args) =>
  (await saveAndRun(client, definition, { waitSeconds: 0, ...args })).executionId;
const cancel = (client, executionId) => client.rest("cancel_workflow_execution", { executionId });

test("a watcher gets what it missed, then a model's words as they come, and never a secret or the start of one", async () => {
  const { admin, as } = greenroom.workspace();
  const text = `The key is ${SAMPLE_KEY}, I repeat: ${SAMPLE_KEY.slice(0, -1)}`;
  const requests = await provider.addModel(admin, [{ text, ending: "hanging" }]);
  const executionId = await start(admin, chain(code('console.log("first"); console.log("second")'), ask));
  await expect.poll(() => requests.length, { timeout: 10_000 }).toBe(1);

  const seen = await watch(as("viewer"), executionId);
  await expect.poll(() => seen.steps[2]?.text, { timeout: 5000 }).toBe("The key is [secret:sample], I repeat: ");
  expect([statuses(seen), seen.steps[1].logs]).toEqual([
    ["succeeded", "succeeded", "running"],
    ["first", "second"],
  ]);
  await cancel(admin, executionId);
  expect(await seen.done).toEqual({ type: "end", status: "cancelled" });
  expect(statuses(seen)).toEqual(["succeeded", "succeeded", "cancelled"]);
  expect(seen.raw).not.toContain("sample-key");
});

test("a watcher gets a Code step's lines while it still runs, each once", async () => {
  const { admin } = greenroom.workspace();
  const executionId = await start(admin, chain(code('console.log("working"); for (;;);')));
  const seen = await watch(admin, executionId);
  await expect.poll(() => seen.steps[1], { timeout: 5000 }).toMatchObject({ status: "running", logs: ["working"] });
  await cancel(admin, executionId);
  await seen.done;
  expect(seen.steps[1].logs).toEqual(["working"]);
});

test("a run that has ended is told whole", async () => {
  const { admin } = greenroom.workspace();
  await provider.addModel(admin, [{ text: "Grüße 👋" }]);
  const { executionId } = await saveAndRun(admin, chain(ask, code('console.log("last words"); throw new Error()')));
  const seen = await watch(admin, executionId);
  expect(await seen.done).toEqual({ type: "end", status: "failed" });
  expect(seen.steps).toMatchObject([{}, { text: "Grüße 👋" }, { status: "failed", logs: ["last words"] }]);
});

test("a stream shows no more than reading the run would, and ends with its token", async () => {
  const { admin, as, connect } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  const hidden = await save(admin, chain({ ...code('console.log("Hush")'), name: "Hush" }));
  await admin.rest("set_workflow_private", { workflowId: hidden, private: true });
  const own = await admin.rest("run_workflow_test", { workflowId: hidden, writeMode: "preview", ...freshKey() });
  const refused = [open(as("member"), own.executionId), open(greenroom.workspace().admin, own.executionId)];
  refused.push(open({ ...admin, token: "none" }, own.executionId), open(admin, "no-id"));
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([404, 404, 401, 400]);

  const calls = { key: "flow/subflow", params: { workflowId: hidden, input: {} } };
  const definition = chain(calls, code('console.log("a row")'), post(`${service.url}/hang`));
  const executionId = await start(admin, definition, { writeMode: "execute" });
  const blind = await connect("read", { dataStoreData: "none" });
  const [all, member, noData] = await Promise.all([admin, as("member"), blind].map((who) => watch(who, executionId)));
  for (const seen of [all, member, noData])
    await expect.poll(() => seen.steps.at(-1)?.stepNumber, { timeout: 5000 }).toBe(4);
  expect([all, member].map(({ raw }) => [raw.includes("Hush"), raw.includes("a row")])).toEqual([
    [true, true],
    [false, true],
  ]);
  expect(noData.raw).not.toContain("a row");

  await admin.rest("revoke_connection", { connectionId: blind.connectionId });
  expect(await noData.done).toMatchObject({ type: "refused", error: { code: "UNAUTHENTICATED" } });
  service.release();
  expect(await member.done).toEqual({ type: "end", status: "succeeded" });
});

test("a workspace's streams are limited, and one that is closed frees its place", async () => {
  const { admin } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  const executionId = await start(admin, chain(post(`${service.url}/hang`)), { writeMode: "execute" });
  const leaving = new AbortController();
  const another = () => open(admin, executionId, leaving.signal);
  const streams = await Promise.all(Array.from({ length: LIMITS.watchersPerWorkspace }, another));
  expect(streams.every(({ ok }) => ok)).toBe(true);
  expect((await (await another()).json()).error.message).toContain("is watching 100 runs already");
  leaving.abort();
  await expect.poll(async () => (await open(admin, executionId)).status, { timeout: 5000 }).toBe(200);
  service.release();
});
