import { once } from "node:events";
import { createServer } from "node:http";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { redirected } from "@/lib/effects/outbound/redirect";
import { revealParams } from "@/lib/effects/secrets";
import { base64Of, ESCAPES } from "../secrets/echoes";
import { approveAll } from "../support/as-person";
import { startGreenroom, withDatabase } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, code, post, save, saveAndRun, set } from "../support/workflows";

// Every encoding but base64 and the every-character ones leaves CORE as it is, so a search for it finds them all.
const CORE = "Zq7sampleKx9w";
const VALUE = `a+b/c "d" é&${CORE}?>~`;
const FORMS = [
  ...Object.values(ESCAPES).map((escape) => escape(VALUE)),
  ...["", "u:", "usr:"].flatMap((user) => [base64Of(user + VALUE), base64Of(user + VALUE, "base64url")]),
];
const EXECUTE = { writeMode: "execute" };
let greenroom, service, other, parrot, parrotHost;

beforeAll(async () => {
  [service, other] = await Promise.all([startService(), startService()]);
  parrot = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    if (pathname === "/redirect") return response.writeHead(307, { location: searchParams.get("to") }).end();
    const headers = { "x-echo": FORMS.filter((form) => /^[ -~]*$/.test(form)) };
    if (pathname === "/text") return response.end(FORMS.join("\n"));
    response.writeHead(pathname === "/fail" ? 401 : 200, { ...headers, "content-type": "application/json" });
    response.end(JSON.stringify({ [VALUE]: FORMS, url: request.url, authorization: request.headers.authorization }));
  }).listen(0, "127.0.0.1");
  await once(parrot, "listening");
  parrotHost = `127.0.0.1:${parrot.address().port}`;
  greenroom = await startGreenroom({ allowHosts: [service.host, other.host, parrotHost] });
});
afterAll(async () => {
  await greenroom.stop();
  for (const server of [service, other, parrot]) server.close();
});

async function workspaceWithSecret(value = VALUE) {
  const workspace = greenroom.workspace();
  await workspace.admin.rest("update_safeguards", { billableRuns: true });
  await workspace.admin.rest("set_secret", { name: "TOKEN", value, hosts: [service.host, parrotHost] });
  return { ...workspace, client: await workspace.connect("build", { allowSecrets: true }) };
}

const request = (url, more = {}) => ({
  key: "http/request",
  params: { url, headers: { "x-token": "{{ $secret.TOKEN }}" }, ...more },
});

test("the service gets the value, and a preview shows a marker and sends nothing", async () => {
  const { client } = await workspaceWithSecret();
  const definition = chain(request(`${service.url}/sent`, { method: "POST", body: { token: "{{ $secret.TOKEN }}" } }));
  const preview = await saveAndRun(client, definition);
  expect(preview.output.resolvedParameters.body).toEqual({ token: "[secret:TOKEN]" });
  expect(service.sentTo("/sent")).toEqual([]);
  const { output } = await saveAndRun(client, definition, EXECUTE);
  expect(service.sentTo("/sent")).toMatchObject([
    { headers: { "x-token": VALUE }, body: JSON.stringify({ token: VALUE }) },
  ]);
  expect(output.body).toMatchObject({ headers: { "x-token": "[secret:TOKEN]" }, body: '{"token":"[secret:TOKEN]"}' });
});

describe.each(["preview", "execute"])("in %s", (writeMode) => {
  test("a connection without the permission is refused, in loops and subflows too, whatever onError says", async () => {
    const { connect } = await workspaceWithSecret();
    const client = await connect("build");
    const step = { ...request(`${service.url}/refused`), onError: "continue" };
    const repeater = {
      key: "flow/repeater",
      params: { items: [1] },
      next: [],
      branches: [{ id: "each", name: "Each", next: [3] }],
    };
    const subflow = {
      key: "flow/subflow",
      params: { workflowId: await save(client, chain(step)) },
      onError: "continue",
    };
    const unknown = post(`${service.url}/refused`, "{{ $key.UNKNOWN }}");
    for (const steps of [[step], [{ ...step, forEach: "{{ [1, 2] }}" }], [repeater, step], [subflow], [unknown]]) {
      const { failure } = await saveAndRun(client, chain(...steps), { writeMode });
      expect(failure).toMatchObject({ code: "MCP_TEST_SECRETS_REFUSED", hint: expect.stringContaining("/w/") });
    }
    expect(service.sentTo("/refused")).toEqual([]);
  });

  test("a host that the secret does not list is refused at no cost, also where data names it", async () => {
    const { client, admin } = await workspaceWithSecret();
    for (const url of [other.url, "{{ 1.body.url }}", `http://${service.host}@${other.host}/`]) {
      const { failure } = await saveAndRun(client, chain(request(url)), {
        writeMode,
        mockTriggerData: { url: other.url },
      });
      expect(failure).toMatchObject({ code: "HOST_NOT_ALLOWED", message: expect.stringContaining(other.host) });
    }
    expect([other.requests, (await admin.rest("get_usage")).stepCredits]).toEqual([[], 0]);
  });

  test("a secret that does not exist is named", async () => {
    const { client } = await workspaceWithSecret();
    const { failure } = await saveAndRun(client, chain(post(service.url, "{{ $secret.OTHER }}")), { writeMode });
    expect(failure).toMatchObject({ code: "NOT_FOUND", message: expect.stringContaining("OTHER") });
  });
});

test("a redirect is followed to a listed host only, and never down to plain http", async () => {
  const { client } = await workspaceWithSecret();
  const via = (to) => saveAndRun(client, chain(request(`http://${parrotHost}/redirect?to=${to}`)), EXECUTE);
  expect((await via(`${service.url}/moved`)).status).toBe("succeeded");
  expect(service.sentTo("/moved")).toMatchObject([{ headers: { "x-token": VALUE } }]);
  expect((await via(other.url)).failure.code).toBe("HOST_NOT_ALLOWED");
  expect(other.requests).toEqual([]);

  const secure = { method: "GET", url: new URL("https://example.com"), headers: new Map() };
  expect(() => redirected(secure, 302, "http://example.com", true)).toThrow("unencrypted");
  expect(redirected(secure, 302, "http://example.com", false).url.protocol).toBe("http:");
});

test("a secret may be the whole URL, and its path is masked", async () => {
  const { client } = await workspaceWithSecret(`${service.url}/hooks/${CORE}`);
  const definition = chain(post("{{ $secret.TOKEN }}"));
  expect((await saveAndRun(client, definition)).output.resolvedParameters.url).toBe("[secret:TOKEN]");
  expect((await saveAndRun(client, definition, EXECUTE)).output.body.url).toBe("[secret:TOKEN]");
});

test("data that looks like a secret or its marker stays text", async () => {
  const { client } = await workspaceWithSecret();
  const mockTriggerData = { template: "{{ $secret.TOKEN }}", marker: "[secret:TOKEN]" };
  const steps = [
    set({ copy: "{{ 1.body }}" }),
    request(`${service.url}/text`, { method: "POST", body: "{{ 2.copy }}" }),
  ];
  await saveAndRun(client, chain(...steps), { ...EXECUTE, mockTriggerData });
  expect(JSON.parse(service.sentTo("/text")[0].body)).toEqual(mockTriggerData);
});

test("a value that does not fit its place fails without being quoted", async () => {
  const { client } = await workspaceWithSecret(`${CORE}\nmore`);
  const run = await saveAndRun(client, chain(request(service.url)), EXECUTE);
  expect(run.failure).toMatchObject({
    code: "INVALID_PARAMS",
    message: expect.stringMatching(/\$secret.TOKEN.*x-token/),
  });
  expect(JSON.stringify(run)).not.toContain(CORE);

  const reveal = () => {
    throw new Error(`Expected a number, not "${CORE.slice(0, 6)}…"`);
  };
  const quoting = { secrets: [{ root: "secret", name: "TOKEN" }], reveal };
  expect(() => revealParams(quoting, () => CORE)).toThrow(/in this step\.$/);
});

test("a preview decrypts nothing: it still works when the value cannot be opened", async () => {
  const { client, teamId } = await workspaceWithSecret();
  await greenroom.stop("SIGTERM");
  await withDatabase(greenroom.database, (db) =>
    db.execute(sql`update secrets set sealed = ${base64Of("x".repeat(60))} where workspace_id = ${teamId}`),
  );
  greenroom.environment.GREENROOM_KEY_IS_LOST = "true";
  await greenroom.start();
  const definition = chain(request(service.url));
  expect((await saveAndRun(client, definition)).status).toBe("succeeded");
  expect((await saveAndRun(client, definition, EXECUTE)).failure.message).toContain("TOKEN cannot be decrypted");
});

test("a run that is resumed still masks what it sent before", async () => {
  const { client, people } = await workspaceWithSecret();
  const review = { key: "human/review", params: { title: "Go on?" } };
  const definition = chain(request(service.url), review, post(`http://${parrotHost}/text`));
  const { executionId } = await saveAndRun(client, definition, EXECUTE);
  const { output } = await approveAll(greenroom, people.owner, executionId);
  expect(output.body).toContain("[secret:TOKEN]");
  expect(output.body).not.toContain(CORE);
});

test("a secret in a log: whatever a service echoes, no table, answer or line of output holds a trace", async () => {
  const { client, admin } = await workspaceWithSecret();
  const url = `http://${parrotHost}`;
  const definition = chain(
    request(`${url}/{{ $secret.TOKEN }}?a={{ $secret.TOKEN }}`, { query: { b: "{{ $secret.TOKEN }}" } }),
    request(`${url}/text`),
    { ...request(`${url}/fail`), onError: "continue", retry: { attempts: 2, backoffMs: 0 } },
    post(`${url}/echoes-to-a-step-with-no-secret`),
    code("console.log(inputs); return JSON.stringify(inputs);", { all: ["{{ 2 }}", "{{ 3 }}", "{{ 4 }}", "{{ 5 }}"] }),
    post(`${service.url}/hang`),
    request(`${url}/fail`),
  );
  const workflowId = await save(client, definition);
  const start = { workflowId, ...EXECUTE, idempotencyKey: "echo" };
  const ended = await saveAndRun(client, chain(request(url), request(`${url}/text`), request(`${url}/fail`)), EXECUTE);
  expect(ended.failure.message).toContain("[secret:TOKEN]");
  // A second run is cut off in mid-flight, so that its journal is in the dump too.
  await client.rest("run_workflow_test", { ...start, waitSeconds: 0 });
  await expect.poll(() => service.sentTo("/hang").length, { timeout: 20_000 }).toBe(1);
  const activity = await admin.rest("list_activity");
  await greenroom.stop();

  const tables = await withDatabase(greenroom.database, async (db) => {
    const dump = {};
    for (const { tablename } of await db.execute(sql`select tablename from pg_tables where schemaname = 'public'`))
      dump[tablename] = (await db.execute(sql`select * from ${sql.identifier(tablename)}`))
        .flatMap(Object.values)
        .map(String)
        .join("\n");
    return dump;
  });
  for (const table of ["journal", "runs"]) expect(tables[table]).toContain("[secret:TOKEN]");
  const everything = [...Object.values(tables), JSON.stringify([ended, activity]), greenroom.output()].join("\n");
  const inBase64 = [0, 1, 2].map((skip) => base64Of(CORE.slice(skip, skip + 9)));
  const traces = [CORE, CORE.toLowerCase(), ...inBase64, ESCAPES.urlEveryByte(CORE), "u005a"];
  for (const form of FORMS)
    expect(
      traces.some((trace) => form.includes(trace)),
      form,
    ).toBe(true);
  expect(traces.filter((trace) => everything.includes(trace))).toEqual([]);
});
