import { expect, test } from "vitest";
import { chain, codesOf, run, runStep, step } from "../engine/support";

test("http/request hands the driver text, and leaves nulls out", async () => {
  const params = {
    method: "post",
    url: "https://api.example.com/",
    headers: { "x-n": "{{ 1.n }}", "x-none": "{{ 1.none ?? null }}" },
    query: { on: true, tag: "{{ 1.tags }}" },
    body: { n: "{{ 1.n }}" },
  };
  expect((await runStep("http/request", params, { n: 0, tags: ["a", 2] })).requests[0].params).toEqual({
    method: "POST",
    url: "https://api.example.com/",
    headers: { "x-n": "0" },
    query: { on: "true", tag: ["a", "2"] },
    body: { n: 0 },
  });
});

test.each([
  [{ url: "{{ 1 }}" }, "file:///notes"],
  [{ url: "https://api.example.com/", method: "{{ 1 }}" }, "FETCH"],
  [{ url: "https://api.example.com/", headers: { a: "{{ 1 }}" } }, "a\r\nb: c"],
])("http/request with %j refuses %j, in a preview too", async (params, data) => {
  const result = await runStep("http/request", params, data, { mode: "preview" });
  expect(result).toMatchObject({ failure: { code: "INVALID_PARAMS" }, requests: [] });
});

test("a secret is revealed for the call alone, with that call's item", async () => {
  const params = { url: "{{ $secret.BASE }}/{{ $item }}", headers: { authorization: "Bearer {{ $key.CRM }}" } };
  const revealed = [];
  const answer = ({ reveal }) =>
    revealed.push(reveal(({ name }) => ({ BASE: "https://a.example/hush", CRM: "hush" })[name]));
  const { steps } = await run(chain(step(2, "http/request", params, { forEach: "{{ 1 }}" })), ["a b", "c"], { answer });
  expect(revealed).toEqual(
    ["a%20b", "c"].map((path) => ({
      method: "GET",
      url: `https://a.example/hush/${path}`,
      headers: { authorization: "Bearer hush" },
    })),
  );
  expect(steps[1].input[1]).toEqual({ url: "[secret:BASE]/c", headers: { authorization: "Bearer [secret:CRM]" } });
  expect(JSON.stringify(steps)).not.toContain("hush");
});

test("the first http/respond stands", async () => {
  const result = await run(
    chain(step(2, "http/respond", { body: "{{ 1 }}" }), step(3, "http/respond", { status: 500 })),
    "a",
  );
  expect(result).toMatchObject({ webhookResponse: { status: 200, body: "a" }, warningCodes: ["ALREADY_RESPONDED"] });
});

test("code is sent as written, and its logs and warnings are kept", async () => {
  const code = "if (inputs.a) {{ return 1; }}";
  const options = { answer: () => 1, result: { logs: ["printed"], warnings: [{ code: "NOTE", message: "Noted." }] } };
  const result = await runStep("code/javascript", { inputs: { a: "{{ 1 }}" }, code }, true, options);
  expect(result.requests).toMatchObject([{ driver: "code", params: { code, inputs: { a: true } }, secrets: [] }]);
  expect(result.attempt(2)).toMatchObject({ input: { inputs: { a: true } }, output: 1, logs: ["printed"] });
  expect(result.warnings).toEqual([{ stepNumber: 2, code: "NOTE", message: "Noted." }]);
});

test("a name of __proto__ is passed on or refused, never dropped", async () => {
  const named = (value) => ({ ["__proto__"]: value });
  const { requests } = await runStep("mcp/call_tool", { integration: "A", tool: "t", arguments: "{{ 1 }}" }, named(1));
  expect(JSON.stringify(requests[0].params.arguments)).toBe('{"__proto__":1}');
  for (const param of ["query", "headers"]) {
    const { failure } = await runStep("http/request", { url: "https://example.com", [param]: "{{ 1 }}" }, named("a"));
    expect(failure.message).toBe(`${param}: "__proto__" cannot be used as a name here.`);
  }
  const totals = step(2, "data/aggregate", { items: [], fields: named({ op: "count" }) });
  expect(codesOf(chain(totals))).toEqual(["INVALID_PARAMS"]);
});
