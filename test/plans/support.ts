import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, vi } from "vitest";

/** /status/N answers with N, /flaky fails its first call, /hang waits for `release`, and the rest echo. */
export async function startApi() {
  const [requests, held] = [[], []];
  const sentTo = (path) => requests.filter(({ url }) => url === path);
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const seen = { method, url, headers, body: await text(request) };
    requests.push(seen);
    if (url.startsWith("/hang")) await new Promise((resolve) => held.push(resolve));
    const status =
      url.startsWith("/flaky") && sentTo(url).length === 1 ? 503 : Number(/^\/status\/(\d+)/.exec(url)?.[1] ?? 200);
    response.writeHead(status, { "content-type": "application/json", location: "/moved" });
    response.end(JSON.stringify({ id: 7, ...seen }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = `127.0.0.1:${server.address().port}`;
  return {
    ...{ host, url: `http://${host}`, sentTo },
    reached: (path, times = 1) => vi.waitUntil(() => sentTo(path).length >= times, { timeout: 20_000, interval: 10 }),
    release: () => held.splice(0).forEach((resolve) => resolve()),
    close: () => server.close().closeAllConnections(),
  };
}

const COUNTS = ["passed", "failed", "aborted", "stopped", "notExecuted", "queued"];

/** The plan tools, through one client. Each status that it reads must add up. */
export function plansOf(client, api, door = "rest") {
  const call = client[door];
  async function status(execution_id, waitSeconds = 0) {
    const found = await call("get_test_plan_execution_status", { execution_id, waitSeconds });
    expect(COUNTS.reduce((sum, name) => sum + found[`${name}Count`], 0)).toBe(found.totalCount);
    return found;
  }
  const results = async (execution_id) => (await call("get_test_case_results", { execution_id })).items;
  const apiCase = async (...requests) =>
    (await call("create_test_case", { type: "API_TESTCASE", name: `Calls ${requests[0].url}`, requests })).id;
  const suite = async (test_case_ids, more = {}) =>
    (await call("create_test_suite", { name: "Sample suite", test_type: "API_TESTCASE", test_case_ids, ...more })).id;
  const plan = async (suite_ids, more = {}) =>
    (
      await call("create_test_plan", {
        name: "Sample plan",
        baseUrl: api.url,
        devices: [{ browser: "server", suite_ids }],
        ...more,
      })
    ).id;
  return {
    ...{ call, status, results, apiCase, suite, plan },
    start: async (test_plan_id, more = {}) => (await call("execute_test_plan", { test_plan_id, ...more })).id,
    ended: (id) => status(id, 40),
    /** A plan with one case for each path. */
    async planFor(paths, more = {}) {
      const caseIds = [];
      for (const url of paths) caseIds.push(await apiCase({ url }));
      const suiteId = await suite(caseIds);
      return { caseIds, suiteId, planId: await plan([suiteId], more) };
    },
    async runCase(caseId, more = {}) {
      const { id } = await call("execute_test_case", { caseId, baseUrl: api.url, ...more });
      await status(id, 40);
      const { result, items } = await call("get_test_step_results", { resultId: (await results(id))[0].id });
      return { ...result, steps: items };
    },
  };
}

export const refused = (code, text = "") => ({ code, message: expect.stringContaining(text) });
