import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { approveAll } from "../../support/as-person";
import { freshKey } from "../../support/client";
import { startGreenroom } from "../../support/greenroom";
import { PROVIDERS, startModelProvider, USAGE } from "../../support/model-provider";
import { startService } from "../../support/service";
import { chain, post, save, saveAndRun, set } from "../../support/workflows";

const EXECUTE = { writeMode: "execute" };
const DONE = { text: "Done." };
const inputSchema = { type: "object", properties: { to: { type: "string" } }, required: ["to"] };
const calling = (name, input = { to: "ada@example.com" }) => ({ calls: [{ name, input }] });

/** An agent as step 2, whose tool `send` is step 3 and the steps after it. */
const agent = (toolSteps, { tools = [], params, ...options } = {}) => {
  const own = toolSteps.length > 0 ? [{ name: "send", description: "Sends a note.", step: 3, inputSchema }] : [];
  return chain(
    { key: "ai/agent", params: { prompt: "Help.", tools: [...own, ...tools], ...params }, next: [], ...options },
    ...toolSteps,
  );
};
const workflowTool = (workflowId) => ({ name: "delegate", description: "Runs a workflow.", workflowId });

let greenroom, provider, service, admin, connect, people, builder;
beforeAll(async () => {
  [provider, service] = await Promise.all([startModelProvider(), startService()]);
  greenroom = await startGreenroom({ allowHosts: [provider.host, service.host] });
  ({ admin, connect, people } = greenroom.workspace());
  await admin.rest("update_safeguards", { billableRuns: true });
  builder = await connect("build");
});
afterAll(async () => {
  await greenroom.stop();
  provider.close();
  service.close();
});

const answering = (...replies) => provider.addModel(admin, replies);

test("a test case is judged once the agent's tool is mocked, and a saved run asks no model", async () => {
  const workflowId = await save(builder, agent([post(`${service.url}/case`, "{{ $item }}")]));
  const run = async (caseId) => (await builder.rest("run_test_cases", { caseIds: [caseId], ...freshKey() })).results[0];
  async function resultOf(mocks) {
    await answering(calling("send"), DONE);
    const expectedWrites = [{ params: { body: { to: "ada@example.com" } } }];
    return run((await builder.rest("create_test_case", { name: "Sample", workflowId, expectedWrites, mocks })).id);
  }
  expect((await resultOf([])).outcome).toBe("incomplete");
  const { outcome, runId } = await resultOf([{ stepNumber: 3, output: { status: 200 } }]);
  expect(outcome).toBe("passed");
  const requests = await answering(DONE);
  const saved = await builder.rest("save_execution_as_test_case", { executionId: runId });
  expect([saved.mockCount, (await run(saved.id)).outcome, requests.length]).toEqual([1, "passed", 0]);
});

describe.each(PROVIDERS)("%s", (type) => {
  const twoTools = async (path) => {
    const child = await save(builder, { ...chain(post(service.url + path, "{{ 1.body }}")), inputSchema });
    const requests = await provider.addModel(
      admin,
      [
        { text: "Sending.", calls: [...calling("send").calls, ...calling("delegate", { to: "bo@example.com" }).calls] },
        DONE,
      ],
      { provider: type },
    );
    const steps = [post(service.url + path, "{{ $item }}"), set({ sent: true })];
    return { requests, definition: agent(steps, { tools: [workflowTool(child)] }) };
  };

  test("a 64-bit ID in a tool's arguments is not rounded", async () => {
    await provider.addModel(admin, [calling("send", '{"to": 1234567890123456789}'), DONE], { provider: type });
    await saveAndRun(builder, agent([post(`${service.url}/id-${type}`, "{{ $item }}")]), EXECUTE);
    expect(service.sentTo(`/id-${type}`).map(({ body }) => body)).toEqual(['{"to":"1234567890123456789"}']);
  });

  test("runs step and workflow tools, for one credit and the tools' own", async () => {
    const { requests, definition } = await twoTools(`/${type}`);
    const before = await admin.rest("get_usage");
    expect(await saveAndRun(builder, definition, EXECUTE)).toMatchObject({
      credits: 3,
      warnings: [],
      output: {
        text: "Done.",
        turns: 2,
        usage: { inputTokens: 2 * USAGE.input, outputTokens: 2 * USAGE.output },
        toolCalls: [
          { name: "send", status: "succeeded" },
          { name: "delegate", status: "succeeded" },
        ],
      },
    });
    expect(service.sentTo(`/${type}`).map(({ body }) => JSON.parse(body).to)).toEqual([
      "ada@example.com",
      "bo@example.com",
    ]);
    expect(requests[1].toolReplies).toEqual(['{"sent":true}', expect.stringContaining('"status":200')]);
    expect(JSON.stringify(requests[0].body.tools[1])).toContain('"required":["to"]');
    expect(await admin.rest("get_usage")).toMatchObject({
      stepCredits: before.stepCredits + 3,
      aiTokens: before.aiTokens + 2 * (USAGE.input + USAGE.output),
    });
  });

  test("a preview sends nothing from inside either kind of tool, and tells the model so", async () => {
    const { requests, definition } = await twoTools("/never");
    const run = await saveAndRun(builder, definition);
    expect(run).toMatchObject({
      credits: 0,
      output: { toolCalls: [{ status: "previewed" }, { status: "previewed" }] },
    });
    expect(
      run.steps.filter(({ previewed }) => previewed).map(({ output }) => output.resolvedParameters.body.to),
    ).toEqual(["ada@example.com", "bo@example.com"]);
    expect(requests[1].toolReplies).toEqual(Array(2).fill(expect.stringContaining("nothing was sent")));
    expect(service.sentTo("/never")).toEqual([]);
  });

  test("bad arguments, an unknown tool and a tool's failure go back to the model, and leave warnings", async () => {
    const mistakes = [calling("send", { to: 5 }), calling("send", '{"to": '), calling("shred"), calling("send")];
    const requests = await provider.addModel(admin, [...mistakes, DONE], { provider: type });
    const run = await saveAndRun(builder, agent([post(`${service.url}/fail/${type}`)]), EXECUTE);
    const told = [/arguments\/to must be string/, /must be a JSON object/, /no such tool\. Use send/, /answered 500/];
    expect(run).toMatchObject({
      status: "succeeded",
      credits: 2,
      warnings: told.map((text) => ({ code: "TOOL_FAILED", message: expect.stringMatching(text) })),
    });
    expect(requests[4].toolReplies).toEqual(told.map((text) => expect.stringMatching(text)));
    expect(service.sentTo(`/fail/${type}`)).toHaveLength(1);
  });

  test("ends with data that fits its schema", async () => {
    await provider.addModel(admin, [calling("send"), { text: '{"to": "ada"}' }], { provider: type });
    const run = await saveAndRun(builder, agent([set({})], { params: { outputSchema: inputSchema } }));
    expect(run.output).toMatchObject({ data: { to: "ada" }, turns: 2 });
  });
});

test("signed reasoning goes back with the next turn", async () => {
  const requests = await answering({ thinking: "A note is due.", ...calling("send") }, DONE);
  await saveAndRun(builder, agent([set({})]));
  expect(requests[1].body.messages[1].content[0]).toEqual({
    type: "thinking",
    thinking: "A note is due.",
    signature: "sample-signature",
  });
});

test("turns are bounded, and the last turn's tools do not run", async () => {
  const requests = await answering(calling("send"));
  const run = await saveAndRun(builder, agent([post(`${service.url}/bounded`)], { params: { maxTurns: 3 } }), EXECUTE);
  expect(run.failure).toMatchObject({ code: "LIMIT_EXCEEDED", hint: expect.stringContaining("maxTurns") });
  expect([requests.length, service.sentTo("/bounded").length]).toEqual([3, 2]);
});

test("a turn with too many calls runs none of them", async () => {
  await answering({ calls: Array(21).fill(calling("send").calls[0]) });
  const { failure } = await saveAndRun(builder, agent([post(`${service.url}/crowded`)]), EXECUTE);
  expect(failure).toMatchObject({ code: "LIMIT_EXCEEDED", message: expect.stringContaining("the limit is 20") });
  expect(service.sentTo("/crowded")).toEqual([]);
});

test("a truncated turn runs no tool", async () => {
  await answering({ ...calling("send"), ending: "truncated" });
  expect((await saveAndRun(builder, agent([post(`${service.url}/never`)]), EXECUTE)).failure.code).toBe(
    "LIMIT_EXCEEDED",
  );
  expect(service.sentTo("/never")).toEqual([]);
});

test("a long result is cut for the model, with a warning", async () => {
  const requests = await answering(calling("send"), DONE);
  const run = await saveAndRun(builder, agent([set({ text: "x".repeat(60_000) })]));
  expect(run.warnings).toMatchObject([{ code: "TOOL_RESULT_CUT" }]);
  expect(requests[1].toolReplies[0]).toMatch(/x… \(cut off after 50000 of 60011 characters\)$/);
});

test("a safeguard's refusal inside a tool ends the run, and the model never hears of it", async () => {
  const requests = await answering(calling("send"), DONE);
  const run = await saveAndRun(builder, agent([post(service.url, "{{ $secret.TOKEN }}")], { onError: "continue" }));
  expect(run.failure).toMatchObject({ code: "MCP_TEST_SECRETS_REFUSED", stepNumber: 3 });
  expect(requests).toHaveLength(1);
});

test("a Live workflow tool is refused to Build drafts, even from inside a subflow, and runs for Full access", async () => {
  const requests = await answering(calling("delegate"), DONE);
  const live = await save(admin, chain(post(`${service.url}/live`)));
  await admin.rest("publish_workflow", { workflowId: live });
  const definition = agent([], { tools: [workflowTool(live)], onError: "continue" });
  const outer = chain({ key: "flow/subflow", params: { workflowId: await save(builder, definition) } });
  for (const tested of [definition, outer])
    expect(await saveAndRun(builder, tested, EXECUTE)).toMatchObject({
      credits: 0,
      failure: { code: "MCP_TEST_LIVE_REFUSED" },
    });
  expect(requests).toEqual([]);
  expect((await saveAndRun(await connect("full"), definition, EXECUTE)).status).toBe("succeeded");
  expect(service.sentTo("/live")).toHaveLength(1);
});

test("an unlisted workflow tool is refused before the model is asked", async () => {
  const requests = await answering(DONE);
  const workflowId = await save(admin, agent([], { tools: [workflowTool(await save(admin, chain()))] }));
  const limited = await connect("build", { workflowIds: [workflowId] });
  const run = await limited.rest("run_workflow_test", { workflowId, writeMode: "preview", ...freshKey() });
  expect([run.failure.code, requests.length]).toEqual(["MCP_TEST_LIVE_REFUSED", 0]);
});

test("a retry goes on from the turn that failed, for each item, and repeats no write", async () => {
  const busy = { status: 429, headers: { "retry-after": "0" } };
  await answering(calling("send"), busy, DONE, calling("send"), busy, DONE);
  const definition = agent([post(`${service.url}/retried`)], {
    forEach: "{{ [1, 2] }}",
    retry: { attempts: 3, backoffMs: 0 },
  });
  expect((await saveAndRun(builder, definition, EXECUTE)).output).toMatchObject([{ turns: 2 }, { turns: 2 }]);
  expect(service.sentTo("/retried")).toHaveLength(2);
});

test("a provider's error after a held-back write still fails the preview", async () => {
  await answering(calling("send"), { status: 500 });
  expect((await saveAndRun(builder, agent([post(`${service.url}/never`)]))).failure.code).toBe("HTTP_ERROR");
});

test("a step test of an agent runs no tool, and needs no data that only a tool reads", async () => {
  await answering(calling("send"), DONE);
  const workflowId = await save(builder, agent([post(`${service.url}/alone`, "{{ 1.body.note }}")]));
  expect(await builder.rest("test_step", { workflowId, step: 2, ...freshKey() })).toMatchObject({
    inputs: [],
    output: { text: "Done.", toolCalls: [{ status: "skipped" }] },
    warnings: [{ code: "TOOL_NOT_RUN" }],
  });
  expect(service.sentTo("/alone")).toEqual([]);
});

test("cancelling closes the model's stream, and no tool runs", async () => {
  const requests = await answering({ ...calling("send"), ending: "hanging" });
  const definition = agent([post(`${service.url}/cancelled`)], { retry: { attempts: 2 }, onError: "continue" });
  const { executionId } = await saveAndRun(builder, definition, { ...EXECUTE, waitSeconds: 0 });
  await expect.poll(() => requests.length).toBe(1);
  expect((await builder.rest("cancel_workflow_execution", { executionId })).status).toBe("cancelled");
  await requests[0].closed;
  expect([requests.length, service.sentTo("/cancelled").length]).toEqual([1, 0]);
});

test("a review inside a tool parks the agent, which goes on without repeating a turn or a write", async () => {
  const requests = await answering(calling("send"), DONE);
  const review = { key: "human/review", params: { title: "Write to {{ $item.to }}?" } };
  const definition = agent([post(`${service.url}/asked`), review, post(`${service.url}/approved`)]);
  const { status, executionId } = await saveAndRun(builder, definition, EXECUTE);
  expect([status, service.sentTo("/approved").length]).toEqual(["waiting_approval", 0]);
  expect(await approveAll(greenroom, people.owner, executionId)).toMatchObject({
    credits: 3,
    output: { text: "Done.", turns: 2, toolCalls: [{ status: "succeeded" }] },
  });
  expect([requests.length, service.sentTo("/asked").length, service.sentTo("/approved").length]).toEqual([2, 1, 1]);
});

test("after a crash, finished turns and writes are not repeated, nor is a write in flight", async () => {
  const betweenTurns = await answering(calling("send"), { ending: "hanging" }, DONE);
  const inTool = await provider.addModel(admin, [calling("send")], { name: "other" });
  const calls = [];
  for (const definition of [
    agent([post(`${service.url}/once`)]),
    agent([post(`${service.url}/hang`)], { params: { model: "other" } }),
  ]) {
    calls.push({ workflowId: await save(builder, definition), ...freshKey() });
    await builder.rest("run_workflow_test", { ...calls.at(-1), waitSeconds: 0 });
  }
  await expect.poll(() => betweenTurns.length + service.sentTo("/hang").length, { timeout: 10_000 }).toBe(3);
  await greenroom.stop("SIGKILL");
  await greenroom.start();

  const [resumed, unknown] = await Promise.all(calls.map((args) => builder.rest("run_workflow_test", args)));
  expect(resumed).toMatchObject({ credits: 2, output: { text: "Done.", turns: 2 } });
  expect(betweenTurns[2].body).toEqual(betweenTurns[1].body);
  expect(unknown.failure.code).toBe("OUTCOME_UNKNOWN");
  expect([inTool.length, service.sentTo("/once").length, service.sentTo("/hang").length]).toEqual([1, 1, 1]);
});
