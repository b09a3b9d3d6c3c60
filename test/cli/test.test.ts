import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { freePort, startGreenroom } from "../support/greenroom";
import { chain, save, set } from "../support/workflows";
import { elementsOf } from "../support/xml";
import { checkout } from "./support";

let greenroom;
beforeAll(async () => (greenroom = await startGreenroom()));
afterAll(() => greenroom.stop());

async function echo(admin, name, ...cases) {
  const workflowId = await save(admin, { ...chain(set({ echo: "{{ 1.body.text }}" })), name });
  for (const [text, expected] of cases)
    await admin.rest("create_test_case", {
      workflowId,
      name: `Gives ${expected}`,
      input: { text },
      expectedOutput: { echo: expected },
    });
  return workflowId;
}

const ended = (code, text) => ({ code, output: expect.stringContaining(text) });

test("it runs what has cases, shows differences, writes JUnit, and passes only on a pass", async () => {
  const { admin, connect } = greenroom.workspace();
  const { run, cwd } = checkout(greenroom.url, (await connect("build")).token);
  await echo(admin, "Untested");
  expect(await run("test")).toEqual(ended(1, "Nothing was run"));

  const good = await echo(admin, "Good\x1b[2J", ["a", "a"]);
  await echo(admin, "Broken", ["a", "a"], ["x", "b"]);
  const { code, output } = await run("test", "--junit", "out/junit.xml");
  expect(code).toBe(1);
  expect(output).toMatch(/Failed +Gives b.*\n +output\.echo: expected "b", got "x"\n +http.*\/runs\//);
  expect(output).toContain("2 passed, 1 failed, in 2 workflows.");
  expect(output).not.toContain("\x1b");
  expect(elementsOf(readFileSync(join(cwd, "out/junit.xml"), "utf8"))[0]).toMatchObject({ tests: "3", failures: "1" });

  expect(await run("test", good)).toEqual(ended(0, "1 passed, in 1 workflow."));
  expect(await run("test", good, "Untested")).toEqual(ended(1, "1 passed, 1 errored"));
  expect(await run("test", "Brokn")).toEqual(ended(1, "Did you mean “Broken”?"));
});

test("a case that waits for a person is cancelled at the timeout", async () => {
  const { admin } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  const branches = [{ id: "approved" }, { id: "rejected" }];
  const workflowId = await save(admin, chain({ key: "human/review", params: { title: "Sample" }, branches }));
  await admin.rest("create_test_case", { workflowId, name: "Asks", writeMode: "execute" });
  const { code, output } = await checkout(greenroom.url, admin.token).run("test", "--timeout", "2");
  expect(output).toMatch(/Waiting +Asks: answer its review at http[^]*1 incomplete/);
  expect(code).toBe(1);
  expect((await admin.rest("get_test_cases", { workflowId })).items).toMatchObject([{ activeRun: null }]);
});

/** Stands in front of the server. `intercept` may answer in its place. */
async function proxy(intercept) {
  const server = createServer(async (request, response) => {
    if (intercept(request, response)) return;
    const init = { method: "POST", headers: { authorization: request.headers.authorization }, duplex: "half" };
    const answer = await fetch(greenroom.url + request.url, { ...init, body: request });
    response.writeHead(answer.status).end(await answer.text());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

// The real limit would make it wait for up to a minute.
test("it waits out RATE_LIMITED", async () => {
  const { admin } = greenroom.workspace();
  await echo(admin, "Good", ["a", "a"]);
  const error = { code: "RATE_LIMITED", message: "Sample limit.", hint: "" };
  let refusals = 2;
  const url = await proxy(
    (request, response) =>
      request.url.endsWith("run_test_cases") &&
      refusals-- > 0 &&
      response.writeHead(429, { "retry-after": "1" }).end(JSON.stringify({ success: false, error })),
  );
  const { code, output } = await checkout(url, admin.token).run("test");
  expect(output).toMatch(/Sample limit\. Waiting 1 s\.[^]*1 passed/);
  expect(code).toBe(0);
});

test("a server that goes away midway leaves an error in the JUnit file", async () => {
  const { admin } = greenroom.workspace();
  for (const name of ["First", "Second"]) await echo(admin, name, ["a", "a"]);
  let batches = 0;
  const url = await proxy(
    (request, response) => request.url.endsWith("run_test_cases") && ++batches > 1 && response.destroy(),
  );
  const { run, cwd } = checkout(url, admin.token);
  expect(await run("test", "--junit", "junit.xml")).toEqual(ended(1, "No answer from"));
  expect(elementsOf(readFileSync(join(cwd, "junit.xml"), "utf8"))[0]).toMatchObject({ tests: "2", errors: "1" });
});

test("a bad address or token is named in one line", async () => {
  const { runWith } = checkout(greenroom.url, "gr_unknown");
  const page = await proxy((_, response) => response.end("<html>"));
  const moved = await proxy((_, response) => response.writeHead(308, { location: page }).end());
  const faults = [
    [{}, "did not accept GREENROOM_TOKEN"],
    [{ GREENROOM_TOKEN: "" }, "GREENROOM_TOKEN: expected a token"],
    [{ GREENROOM_URL: "localhost:3000" }, "GREENROOM_URL: expected"],
    [{ GREENROOM_URL: "" }, "GREENROOM_URL: expected"],
    [{ GREENROOM_URL: `http://127.0.0.1:${await freePort()}` }, "ECONNREFUSED.*Check GREENROOM_URL"],
    [{ GREENROOM_URL: page }, "not as Greenroom does"],
    [{ GREENROOM_URL: moved }, "redirects to"],
  ];
  for (const [variables, cause] of faults) {
    const output = expect.stringMatching(new RegExp(`^greenroom: .*${cause}.*\\n$`));
    expect(await runWith(variables, "test")).toEqual({ code: 1, output });
  }
});
