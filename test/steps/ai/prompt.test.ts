import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startGreenroom } from "../../support/greenroom";
import { PROVIDERS, SAMPLE_KEY, startModelProvider, USAGE } from "../../support/model-provider";
import { chain, save, saveAndRun } from "../../support/workflows";

const PER_CALL = USAGE.input + USAGE.output;
const outputSchema = { type: "object", properties: { urgency: { enum: ["low", "high"] } }, required: ["urgency"] };
const prompt = (params = {}, options = {}) =>
  chain({ key: "ai/prompt", params: { prompt: "Hello", ...params }, ...options });

let greenroom, provider;
beforeAll(async () => {
  provider = await startModelProvider();
  const env = { OPENAI_API_KEY: "from-the-environment", ANTHROPIC_API_KEY: "from-the-environment" };
  greenroom = await startGreenroom({ allowHosts: [provider.host], env });
});
afterAll(async () => {
  await greenroom.stop();
  provider.close();
});

async function newWorkspace() {
  const { admin, connect } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  const builder = await connect("build");
  const tokens = async () => (await admin.rest("get_usage")).aiTokens;
  async function run(definition, args = {}) {
    const before = await tokens();
    return { ...(await saveAndRun(builder, definition, args)), tokens: (await tokens()) - before };
  }
  return { admin, builder, run, tokens };
}

describe.each(PROVIDERS)("%s", (type) => {
  let admin, run;
  const answering = (...replies) => provider.addModel(admin, replies, { provider: type });
  beforeAll(async () => ({ admin, run } = await newWorkspace()));

  test("answers with no secrets permission, for a credit or in preview for none, and meters both", async () => {
    const requests = await answering({ text: "Grüße, sample reader 👋" });
    const definition = prompt({ prompt: "Greet {{ 1.body.who }}", system: "Be brief.", maxOutputTokens: 50 });
    for (const [writeMode, credits] of Object.entries({ preview: 0, execute: 1 })) {
      expect(await run(definition, { writeMode, mockTriggerData: { who: "the reader" } })).toMatchObject({
        output: { text: "Grüße, sample reader 👋", model: "sample", usage: { inputTokens: 30, outputTokens: 12 } },
        credits,
        tokens: PER_CALL,
        simulatedSteps: [],
      });
    }
    expect(requests.map(({ cap }) => cap)).toEqual([50, 50]);
    expect(JSON.stringify(requests[0].body)).toMatch(/Be brief\..*Greet the reader/);
  });

  test("gives data that fits the schema, and fails on any other", async () => {
    const requests = await answering(
      { text: '{"urgency": "high"}' },
      { text: '{"urgency": "soon"}' },
      { text: "Very." },
    );
    expect((await run(prompt({ outputSchema }))).output.data).toEqual({ urgency: "high" });
    expect(JSON.stringify(requests[0].body)).toContain('"required":["urgency"]');
    for (const why of ["answer/urgency must be equal to one of", "is not JSON: Very."]) {
      expect(await run(prompt({ outputSchema }))).toMatchObject({
        failure: { code: "SERVICE_ERROR", message: expect.stringContaining(why) },
        tokens: PER_CALL,
      });
    }
  });

  test.each([
    [{ text: "Once upon", ending: "truncated" }, "LIMIT_EXCEEDED", /cut off at 4096 tokens/, PER_CALL],
    [{ text: "I cannot.", ending: "refused" }, "SERVICE_ERROR", /refused to answer: I cannot/, PER_CALL],
    [{ text: "" }, "SERVICE_ERROR", /is empty/, PER_CALL],
    [{ status: 400, message: "prompt is too long" }, "HTTP_ERROR", /answered 400: prompt is too long/, 0],
    [{ status: 500 }, "HTTP_ERROR", /answered 500/, 0],
  ])("%j fails clearly, once, for the tokens that it used", async (reply, code, message, tokens) => {
    const requests = await answering(reply);
    expect(await run(prompt())).toMatchObject({ failure: { code, message: expect.stringMatching(message) }, tokens });
    expect(requests).toHaveLength(1);
  });

  test.each([
    ["overloaded", "HTTP_ERROR"],
    ["dropped", "CONNECTION_FAILED"],
    ["hanging", "STEP_TIMEOUT"],
  ])("an answer that is %s is no answer, and counts the most that it could have used", async (ending, code) => {
    const requests = await answering({ text: "The first half", ending });
    const { failure, tokens } = await run(
      prompt({ maxOutputTokens: 100 }, { timeoutSeconds: ending === "hanging" ? 1 : 30 }),
    );
    expect(failure.code).toBe(code);
    if (type === "anthropic") expect(tokens).toBe(USAGE.input + 100);
    else expect(tokens).toSatisfy((counted) => counted > 100 && counted < 400);
    await requests[0].closed;
  });

  test("a rate limit is retried, unless the provider asks for a wait that no step can make", async () => {
    const retried = prompt({}, { retry: { attempts: 2, backoffMs: 0 } });
    await answering({ status: 429, headers: { "retry-after": "0" } }, { text: "Now." });
    expect(await run(retried)).toMatchObject({ output: { text: "Now." }, tokens: PER_CALL });
    const requests = await answering({ status: 529, headers: { "retry-after": "3600" } }, { text: "Now." });
    expect((await run(retried)).failure).toMatchObject({ code: "HTTP_ERROR", hint: expect.stringContaining("retry") });
    expect(requests).toHaveLength(1);
  });

  test("the key is masked out of answers and errors, and never logged", async () => {
    await answering({ text: `It is ${SAMPLE_KEY}.` }, { status: 401, message: `${"x".repeat(490)}${SAMPLE_KEY}` });
    expect((await run(prompt())).output.text).toBe("It is [secret:sample].");
    const refused = await run(prompt());
    expect(refused.failure.hint).toContain("new key");
    expect(JSON.stringify(refused) + greenroom.output()).not.toContain(SAMPLE_KEY.slice(0, 10));
  });
});

test("a missing model says how to add one, and costs nothing", async () => {
  const { admin, run } = await newWorkspace();
  const hint = expect.stringContaining("/settings/models");
  expect(await run(prompt(), { writeMode: "execute" })).toMatchObject({
    credits: 0,
    failure: { code: "NOT_FOUND", hint },
  });
  await provider.addModel(admin, [{ text: "First" }]);
  await provider.addModel(admin, [{ text: "Second" }], { name: "second" });
  expect((await run(prompt({ model: "second" }))).output.text).toBe("Second");
  expect((await run(prompt({ model: "third" }))).failure.message).toContain("no model named third");
});

test("a server with no key gets none, and one that counts no tokens is metered anyway", async () => {
  const { admin, run } = await newWorkspace();
  const { modelId, requests } = provider.script([{ text: "Local", usage: null }], {});
  await admin.rest("set_model", { name: "local", provider: "openai_compatible", modelId, baseUrl: provider.baseUrl });
  const { output, tokens } = await run(prompt());
  expect([output.text, requests[0].key]).toEqual(["Local", undefined]);
  expect(tokens).toSatisfy((counted) => counted > "HelloLocal".length && counted < 400);
});

test("a long answer is put together whole", async () => {
  const { admin, run } = await newWorkspace();
  const data = { words: Array(16_000).fill("word") };
  await provider.addModel(admin, [{ text: JSON.stringify(data) }]);
  expect((await run(prompt({ outputSchema: { type: "object" } }))).output.data).toEqual(data);
});

test("a 64-bit ID in an answer is not rounded", async () => {
  const { admin, run } = await newWorkspace();
  await provider.addModel(admin, [{ text: '{"id": 9007199254740993}' }]);
  expect((await run(prompt({ outputSchema: { type: "object" } }))).output.data).toEqual({ id: "9007199254740993" });
});

test("a private address that is not listed is refused, for no credit and no tokens", async () => {
  const { admin, run } = await newWorkspace();
  await provider.addModel(admin, [], { baseUrl: greenroom.url });
  expect(await run(prompt(), { writeMode: "execute" })).toMatchObject({
    failure: { code: "HOST_NOT_ALLOWED" },
    credits: 0,
    tokens: 0,
  });
});

test("a run whose time is up closes the stream and settles its tokens", async () => {
  const { admin, run, tokens } = await newWorkspace();
  const requests = await provider.addModel(admin, [{ text: "Slow", ending: "hanging" }]);
  expect((await run(prompt({ maxOutputTokens: 100 }), { waitSeconds: 1 })).status).toBe("timeout");
  await requests[0].closed;
  expect(await tokens()).toBe(USAGE.input + 100);
});

test("validation refuses a secret in a prompt, and a schema that is none", async () => {
  const { builder } = await newWorkspace();
  for (const [params, code] of [
    [{ prompt: "Say {{ $secret.TOKEN }}" }, "MISPLACED_SECRET"],
    [{ system: "{{ $key.SLACK }}" }, "MISPLACED_SECRET"],
    [{ outputSchema: { type: "object", required: 5 } }, "INVALID_SCHEMA"],
    [{ outputSchema: { type: "array" } }, "INVALID_PARAMS"],
  ]) {
    const { problems } = await builder.rest("validate_workflow", { workflowId: await save(builder, prompt(params)) });
    expect(problems).toMatchObject([{ code, severity: "error" }]);
  }
});

test("racing runs share out the month's tokens and never overspend them", async () => {
  const { admin, builder, tokens } = await newWorkspace();
  await admin.rest("update_safeguards", { monthlyAiTokens: 3000 });
  let billed = 0;
  const requests = await provider.addModel(admin, [
    async ({ cap }) => {
      await new Promise((resolve) => setTimeout(resolve, 200));
      billed += 150 + cap;
      return {
        text: "As much as it may",
        ending: cap < 1000 ? "truncated" : undefined,
        usage: { input: 150, output: cap },
      };
    },
  ]);
  const definition = prompt({ maxOutputTokens: 1000 });
  const runs = await Promise.all(
    Array.from({ length: 12 }, () => saveAndRun(builder, definition, { writeMode: "execute" })),
  );
  expect(runs.map(({ failure }) => failure?.code ?? "ok").sort()).toEqual([
    ...Array(10).fill("CREDITS_EXHAUSTED"),
    "ok",
    "ok",
  ]);
  expect(requests.map(({ cap }) => cap).filter((cap) => cap < 1000)).toHaveLength(1);
  expect(await tokens()).toBe(billed);
  expect(billed).toBeLessThanOrEqual(3000);
  expect((await admin.rest("get_usage")).stepCredits).toBe(3);
});
