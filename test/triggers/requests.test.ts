// Live runs that a request starts: webhooks, run_flow, posted events, retries, and the error triggers that follow.
import { createHmac } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { freshKey } from "../support/client";
import { outcomesOf } from "../support/dashboard";
import { freePort, startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, code, post, save, saveAndRun, set } from "../support/workflows";
import { fail, hooked, publish, reaches, respond, triggered } from "./support";

let greenroom, service, down, admin, connect;
beforeAll(async () => {
  service = await startService();
  down = await startService();
  const port = await freePort();
  greenroom = await startGreenroom({ port, allowHosts: [service.host, down.host, `127.0.0.1:${port}`] });
  ({ admin, connect } = await billable());
});
afterAll(async () => {
  await greenroom.stop();
  service.close();
});

async function billable(more = {}) {
  const workspace = greenroom.workspace();
  await workspace.admin.rest("update_safeguards", { billableRuns: true, requestsPerMinute: 100_000, ...more });
  const full = await workspace.connect("admin", { allowSecrets: true });
  return { ...workspace, admin: full };
}
const idOf = (response) => response.headers.get("x-execution-id");
const answerOf = async (response) => [response.status, await response.json()];

describe("a webhook", () => {
  test("runs the Live revision for real, past pins, the pause and every limit on connections", async () => {
    const { admin, connect } = await billable({ billableRuns: false, monthlyStepCredits: 0, maxConcurrentRuns: 1 });
    await admin.rest("create_data_store", { name: "orders" });
    const put = { key: "store/put", params: { store: "orders", key: "last", value: "{{ 1.body.id }}" } };
    const pinned = { ...post(`${service.url}/live`), outputPinned: true, testingData: { status: 999 } };
    const hook = await publish(admin, chain(pinned, put, respond({ seen: "{{ 2.status }}" }, 201)));
    const { workflowId } = hook;
    await admin.rest("update_workflow", { workflowId, baseRevision: 1, definition: chain(respond("draft")) });
    await admin.rest("stop_all_runs");

    const responses = await Promise.all([1, 2, 3].map((id) => hook.send({ id })));
    for (const response of responses) expect(await answerOf(response)).toEqual([201, { seen: 200 }]);
    expect(service.sentTo("/live")).toHaveLength(3);
    for (const response of responses)
      expect(await reaches(admin, idOf(response), "succeeded")).toMatchObject({
        kind: "live",
        revision: 1,
        startedBy: { name: "Webhook trigger" },
      });
    const logged = async (action) => (await admin.rest("list_activity", { action })).items;
    expect(await logged("runs.triggered")).toMatchObject(Array(3).fill({ door: "trigger", address: "127.0.0.1" }));
    expect(await logged("data_stores.mcp_test_changed")).toEqual([]);
    const day = new Date().toISOString().slice(0, 10);
    const counted = async (live) =>
      (await admin.rest("get_run_counts", { from: day, to: day, live })).buckets[0].succeeded;
    expect([await counted(true), await counted(false)]).toEqual([3, 0]);
    expect(await (await connect("build")).rest("get_trigger", { workflowId })).toMatchObject({
      armed: true,
      webhookUrl: null,
    });
  });

  test("follows publishing, rotating, unpublishing and deleting from the next request", async () => {
    const hook = await publish(admin, chain(respond("one")));
    const { workflowId } = hook;
    expect(await (await hook.send()).text()).toBe("one");
    expect((await fetch(hook.webhookUrl)).status).toBe(405);
    await hook.republish(hooked({ methods: ["GET", "POST"] }, respond("two")));
    expect(await (await fetch(hook.webhookUrl)).text()).toBe("two");
    await hook.republish(chain(respond("three")));
    expect(await (await hook.send()).text()).toBe("three");

    const { webhookUrl } = await admin.rest("rotate_webhook_address", { workflowId });
    const status = async (url) => (await hook.send({}, {}, url)).status;
    expect([await status(hook.webhookUrl), await status(webhookUrl)]).toEqual([404, 200]);
    await admin.rest("unpublish_workflow", { workflowId });
    expect([await status(webhookUrl), (await hook.trigger()).armed]).toEqual([404, false]);
    await admin.rest("publish_workflow", { workflowId });
    expect(await status(webhookUrl)).toBe(200);
    await admin.rest("delete_workflow", { workflowId });
    expect(await status(webhookUrl)).toBe(404);
    expect(await hook.runs()).toHaveLength(5);
  });

  test("reads JSON, forms and text, keeps no credential, and refuses what it cannot read", async () => {
    const hook = await publish(admin, chain(respond("{{ 1 }}")));
    const echo = async (body, type?) =>
      await (await fetch(hook.webhookUrl, { method: "POST", body, headers: type && { "content-type": type } })).json();
    const form = new FormData();
    form.append("note", "é");
    form.append("file", new Blob(["hi"], { type: "text/plain" }), "a.txt");
    for (const [body, type, read] of [
      ['\ufeff{"id":9007199254740993}', "Application/JSON; charset=UTF-8", { id: "9007199254740993" }],
      ['{"a":1}', "application/x-www-form-urlencoded", { a: 1 }],
      ["a=1&b=x+y&a=%00", "application/x-www-form-urlencoded", { a: ["1", "\0"], b: "x y" }],
      [Buffer.from("café", "latin1"), "text/plain; charset=iso-8859-1", "café"],
      [Buffer.from([0x93, 0x80, 0x35, 0x94]), "text/plain; charset=windows-1252", "“€5”"],
      [form, undefined, { note: "é", file: { filename: "a.txt", type: "text/plain", base64: "aGk=" } }],
      [undefined, undefined, null],
    ])
      expect((await echo(body, type)).body).toEqual(read);
    for (const [body, message] of [
      ["{oops", /not valid JSON/],
      [Buffer.from([0xff, 0xfe, 0]), /not UTF-8 text/],
      ["[".repeat(200) + "]".repeat(200), /limit of 100 levels/],
      [" ".repeat(2 * 1024 * 1024 + 1), /limit of 2 MiB/],
    ])
      expect((await echo(body, "application/json")).error.message).toMatch(message);
    expect(await hook.runs()).toHaveLength(7);

    const credentials = {
      authorization: "Bearer s3cret",
      cookie: "a=s3cret",
      "x-api-key": "s3cret",
      "x-original-uri": hook.webhookUrl,
    };
    const response = await hook.send({}, { ...credentials, "x-event": "push" }, `${hook.webhookUrl}/?page=2`);
    expect(await response.json()).toMatchObject({
      query: { page: "2" },
      headers: { "x-event": "push", cookie: "[hidden]" },
    });
    expect(JSON.stringify(await reaches(admin, idOf(response), "succeeded"))).not.toMatch(/s3cret|grh_/);
  });

  test("answers as its workflow says, or with a receipt that tells nothing of the run's data", async () => {
    const send = async (definition, body?) => (await publish(admin, definition)).send(body);
    const receipt = (status) => ({ executionId: expect.any(String), status });
    const page = await send(chain(respond("<script>alert(1)</script>")));
    expect(Object.fromEntries(page.headers)).toMatchObject({
      "content-type": "text/plain; charset=utf-8",
      "x-content-type-options": "nosniff",
      "content-security-policy": expect.stringContaining("sandbox"),
    });
    expect(await answerOf(await send(chain(set({ inner: 1 }))))).toEqual([202, receipt(expect.any(String))]);
    expect(await answerOf(await send({ ...chain(set({ n: 1 })), output: "{{ 2 }}" }))).toEqual([200, { n: 1 }]);
    expect(await answerOf(await send(chain(fail(), respond("never"))))).toEqual([500, receipt("failed")]);
    const review = { key: "human/review", params: { title: "Go on?" } };
    expect(await answerOf(await send(chain(review, respond("later"))))).toEqual([202, receipt("waiting_approval")]);
    for (const step of [respond("ok"), set({ n: 1 })]) {
      const strict = { ...chain(step), inputSchema: { type: "object", required: ["id"] } };
      expect(await answerOf(await send(strict))).toMatchObject([
        400,
        { error: { message: expect.stringContaining("id") } },
      ]);
    }

    const hang = post(`${service.url}/hang`);
    const [early, silent] = [await send(chain(respond("thanks"), hang)), await send(chain(hang))];
    expect([await early.text(), await answerOf(silent)]).toEqual(["thanks", [202, receipt("running")]]);
    await expect.poll(() => service.sentTo("/hang").length).toBe(2);
    service.release();
    await reaches(admin, idOf(early), "succeeded");
  });

  test("starts one run for redeliveries, and keeps to its rate", async () => {
    const hook = await publish(
      admin,
      hooked({ requestsPerMinute: 2 }, code("return Math.random();"), respond("{{ 2 }}")),
    );
    const same = await Promise.all([1, 2, 3, 4].map(() => hook.send({ n: 1 }, { "X-GitHub-Delivery": "d-1" })));
    expect(new Set(await Promise.all(same.map((response) => response.json()))).size).toBe(1);
    expect((await hook.send({ n: 2 }, { "X-GitHub-Delivery": "d-1" })).status).toBe(409);
    const [second, third] = [await hook.send(), await hook.send()];
    expect([second.status, third.status, third.headers.get("retry-after")]).toEqual([200, 429, "60"]);
    expect(await hook.runs()).toHaveLength(2);
    expect((await hook.trigger()).lastError.code).toBe("RATE_LIMITED");
    await admin.rest("rotate_webhook_address", { workflowId: hook.workflowId });
    expect((await hook.send({ n: 1 }, { "X-GitHub-Delivery": "d-1" })).status).toBe(404);
  });

  const secret = "whsec_c2FtcGxlIHNpZ25pbmcga2V5";
  const mac = (text, encoding, key = secret) => createHmac("sha256", key).update(text).digest(encoding);
  test.each([
    [{}, (body) => ({ "x-hub-signature-256": `sha256=${mac(body, "hex")}` })],
    [{ header: "X-Proof" }, (body) => ({ "x-proof": mac(body, "base64") })],
    [{ scheme: "stripe" }, (body, t) => ({ "stripe-signature": `t=${t},v1=00,v1=${mac(`${t}.${body}`, "hex")}` })],
    [
      { scheme: "slack" },
      (body, t) => ({ "x-slack-request-timestamp": t, "x-slack-signature": `v0=${mac(`v0:${t}:${body}`, "hex")}` }),
    ],
    [
      { scheme: "standard" },
      (body, t) => ({
        "webhook-id": "m1",
        "webhook-timestamp": t,
        "webhook-signature": `v1,${mac(`m1.${t}.${body}`, "base64", "sample signing key")}`,
      }),
    ],
  ])("checks a signature: %o", async (how, sign) => {
    await admin.rest("set_secret", { name: "HOOK", value: secret, hosts: ["example.com"] });
    const definition = hooked({ signature: { secret: "HOOK", ...how } }, respond("ok"));
    await expect(publish(await connect("full"), definition)).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
    const hook = await publish(admin, definition);
    const [body, now] = ['{ "a": 1 }', Math.round(Date.now() / 1000)];
    const status = async (headers) => (await hook.send(body, headers)).status;
    expect([await status({}), await status(sign("{}", now)), await status(sign(body, now))]).toEqual([401, 401, 200]);
    if (how.scheme) expect(await status(sign(body, now - 400))).toBe(401);
    await admin.rest("delete_secret", { name: "HOOK" });
    expect(await status(sign(body, now))).toBe(503);
    expect(await hook.runs()).toHaveLength(1);
  });
});

test("run_flow runs what is Live, or a draft as a test, within its connection's permissions", async () => {
  const { admin, connect } = await billable();
  const full = await connect("full", { dataStoreData: "none" });
  const { workflowId: flow_id } = await publish(admin, chain(set({ live: "{{ 1.body.n }}" })));
  await admin.rest("update_workflow", { workflowId: flow_id, baseRevision: 1, definition: chain(fail()) });
  const call = { flow_id, input: { n: 4 }, ...freshKey() };
  const run = await full.mcp("run_flow", call);
  expect(run).toMatchObject({ status: "COMPLETED", live: true, output: { live: 4 } });
  expect((await full.rest("run_flow", call)).executionId).toBe(run.executionId);
  expect(await full.rest("run_flow", { flow_id, draft: true })).toMatchObject({
    status: "FAILED",
    reason: "failed",
    live: false,
  });

  const failureOf = async (step) =>
    (await full.rest("run_flow", { flow_id: (await publish(admin, chain(step))).workflowId })).failure;
  await admin.rest("create_data_store", { name: "kept" });
  await admin.rest("set_secret", { name: "TOKEN", value: "a sample value", hosts: [service.host] });
  expect((await failureOf({ key: "store/get", params: { store: "kept", key: "a" } })).code).toBe(
    "MCP_TEST_DATA_STORE_REFUSED",
  );
  expect((await failureOf(post(service.url, "{{ $secret.TOKEN }}"))).code).toBe("MCP_TEST_SECRETS_REFUSED");
  const draft = { key: "flow/subflow", params: { workflowId: await save(admin, chain()), input: {} } };
  expect((await failureOf(draft)).message).toContain("not published");
  await admin.rest("update_safeguards", { billableRuns: false });
  await expect(full.rest("run_flow", { flow_id })).rejects.toMatchObject({ code: "MCP_PAUSED" });
  await expect(full.rest("post_event", { type: "signal", data: {} })).rejects.toMatchObject({ code: "MCP_PAUSED" });
});

test("an event starts each Live workflow of its type once, and shows in previews", async () => {
  const on = (type) => triggered("trigger/event", { type }, set({ got: "{{ $.trigger }}" }));
  const [listener, other] = [await publish(admin, on("activity")), await publish(admin, on("signal"))];
  const draft = await save(admin, on("activity"));
  const preview = () => admin.rest("preview_trigger", { workflowId: draft });
  expect(await preview()).toMatchObject({ matches: [], explanation: expect.stringContaining("post_event") });
  const event = { type: "activity", data: { activity_id: 7 }, ...freshKey() };
  const posts = await Promise.all([1, 2, 3].map(() => admin.rest("post_event", event)));
  const [{ executionId }] = await listener.runs();
  expect(posts.map(({ runs }) => runs)).toEqual(Array(3).fill([{ workflowId: listener.workflowId, executionId }]));
  expect((await reaches(admin, executionId, "succeeded")).output).toEqual({ got: { activity: { activity_id: 7 } } });
  await expect(admin.rest("post_event", { ...event, data: {} })).rejects.toMatchObject({
    code: "IDEMPOTENCY_CONFLICT",
  });
  expect((await preview()).matches).toEqual([{ activity: { activity_id: 7 } }]);
  await (await connect("full", { workflowIds: [other.workflowId] })).rest("post_event", { type: "activity", data: {} });
  expect([(await listener.runs()).length, await other.runs()]).toEqual([1, []]);
});

test("a failed live run starts error triggers, and a test, a private workflow or a handler's own failure does not", async () => {
  const { admin } = await billable();
  const handler = () => publish(admin, triggered("errorTrigger", {}, fail("{{ 1.failure.message }}")));
  const handlers = [await handler(), await handler()];
  const [failing, hidden] = [await publish(admin, chain(fail("Out of stock"))), await publish(admin, chain(fail()))];
  await admin.rest("set_workflow_private", { workflowId: hidden.workflowId, private: true });
  await admin.rest("run_workflow_test", { workflowId: failing.workflowId, ...freshKey() });
  await reaches(admin, idOf(await hidden.send()), "failed");
  // Whatever the first round set off wrongly would be there by the end of the second.
  for (const count of [1, 2]) {
    await failing.send();
    for (const { runs } of handlers)
      await expect
        .poll(runs)
        .toMatchObject(Array(count).fill({ status: "failed", failure: { message: "Out of stock" } }));
  }
  const { matches } = await admin.rest("preview_trigger", { workflowId: handlers[0].workflowId });
  expect(matches).toMatchObject(Array(2).fill({ workflowId: failing.workflowId, failure: { stepNumber: 2 } }));
});

test("a handler that calls a failing workflow's webhook, even through another, is not set off again", async () => {
  const failing = await publish(admin, chain(fail()));
  const relay = await publish(admin, chain(post(failing.webhookUrl)));
  const watching = { workflowIds: [failing.workflowId] };
  const handler = await publish(admin, triggered("errorTrigger", watching, post(relay.webhookUrl)));
  let headers = {};
  for (const count of [1, 2, 3]) {
    // An outsider who names a run that it knows of silences no alert.
    headers = { "X-Greenroom-Error-Run": idOf(await failing.send({}, headers)) };
    await expect.poll(failing.runs).toMatchObject(Array(2 * count).fill({ status: "failed" }));
  }
  expect(await handler.runs()).toHaveLength(3);
});

test("a connection with a list cannot publish a handler that hears of other workflows", async () => {
  const handlerOf = (workflowIds?) => save(admin, triggered("errorTrigger", { workflowIds }));
  const [listed, unlisted] = [await save(admin, chain()), await save(admin, chain())];
  const handlers = [await handlerOf(), await handlerOf([listed, unlisted]), await handlerOf([listed])];
  const narrow = await connect("full", { workflowIds: [listed, ...handlers] });
  const published = handlers.map((workflowId) => narrow.rest("publish_workflow", { workflowId }));
  expect(await outcomesOf(published.slice(0, 2))).toEqual(["PERMISSION_DENIED", "PERMISSION_DENIED"]);
  expect(await published[2]).toMatchObject({ liveRevision: 1 });
});

describe("a retry", () => {
  const retry = (client, { executionId }, more = {}) =>
    client.rest("retry_workflow_execution", { executionId, ...more });

  test("goes on from the failed item, once, and sends nothing twice", async () => {
    const base = `${service.url}/retry`;
    const ignored = { ...post(`${service.url}/fail/ignored`), onError: "continue" };
    const each = {
      ...post(`${base}/{{ $item }}`, "{{ 2 }}"),
      forEach: "{{ 1.body }}",
      retry: { attempts: 2, backoffMs: 1 },
    };
    const hook = await publish(admin, chain(code("return { n: Math.random() };"), ignored, each, post(`${base}/end`)));
    service.failing.add("/retry/b");
    const first = await reaches(admin, idOf(await hook.send(["a", "b", "c"])), "failed");
    await expect(retry(await connect("build"), first)).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
    const second = await retry(admin, first);
    expect(second).toMatchObject({ status: "failed", retryOf: first.executionId, credits: 2 });
    service.failing.clear();
    const [third, again] = await Promise.all([retry(admin, second), retry(admin, second)]);
    expect([third.status, again.executionId]).toEqual(["succeeded", third.executionId]);
    expect((await retry(admin, first)).executionId).toBe(second.executionId);
    const paths = ["/fail/ignored", "/retry/a", "/retry/b", "/retry/c", "/retry/end"];
    expect(paths.map((path) => service.sentTo(path).length)).toEqual([1, 1, 5, 1, 1]);
    expect(service.sentTo("/retry/c")[0].body).toBe(service.sentTo("/retry/a")[0].body);
    await expect(retry(admin, third)).rejects.toMatchObject({ message: expect.stringContaining("did not fail") });
  });

  test("needs no confirmation where the write never left", async () => {
    down.close();
    const first = await saveAndRun(admin, chain(post(down.url)), { writeMode: "execute" });
    expect(first.failure.code).toBe("CONNECTION_FAILED");
    expect((await retry(admin, first)).retryOf).toBe(first.executionId);
  });

  test("sends a write that got no answer again only when told to", async () => {
    const slow = { ...post(`${service.url}/hang/slow`), timeoutSeconds: 1 };
    const first = await saveAndRun(admin, chain(slow), { writeMode: "execute" });
    await expect(retry(admin, first)).rejects.toMatchObject({ hint: expect.stringContaining("resendUnknown") });
    const second = await retry(admin, first, { resendUnknown: true, waitSeconds: 0 });
    await expect.poll(() => service.sentTo("/hang/slow").length).toBe(2);
    service.release();
    await reaches(admin, second.executionId, "succeeded");
  });
});
