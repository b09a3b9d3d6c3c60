import { createServer } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startGreenroom } from "../support/greenroom";
import { CREDENTIAL, listen, pollOnce, workspaceWith } from "./support";

const requests = [];
const server = createServer(({ method, url, headers }, response) => {
  requests.push({ method, url, authorization: headers.authorization });
  const orders = [{ id: 2, token: headers.authorization }, { id: 1 }];
  response.writeHead(url === "/down" ? 503 : 200, { "content-type": "application/json" });
  response.end(JSON.stringify(url === "/list" ? orders : { data: { orders } }));
});
let greenroom, service, team;

beforeAll(async () => {
  service = await listen(server);
  greenroom = await startGreenroom({ allowHosts: [service.host] });
  team = await workspaceWith(greenroom, { name: "SHOP", type: "credential", hosts: [service.host] });
});
afterAll(() => Promise.all([greenroom.stop(), void server.close().closeAllConnections()]));

const poll = (path, params = {}, client = team.client) =>
  pollOnce(client, "trigger/poll", {
    url: service.url + path,
    headers: { authorization: "{{ $key.SHOP }}" },
    ...params,
  });

test("starts on the newest item, read by GET with a secret that stays hidden", async () => {
  expect(await poll("/list")).toEqual({ id: 2, token: "[secret:SHOP]" });
  expect(await poll("/nested", { itemsPath: "data.orders", order: "oldestFirst", query: { page: 1 } })).toEqual({
    id: 1,
  });
  expect(requests.at(-1)).toEqual({ method: "GET", url: "/nested?page=1", authorization: CREDENTIAL });
});

test.each([
  ["/nested", {}, "The response is an object, not a JSON list"],
  ["/nested", { itemsPath: "data.items" }, '"data.items" in the response is a missing value'],
  ["/list", { idField: "uuid" }, 'no text or number at "uuid"'],
  ["/down", {}, "answered 503"],
])("says what is wrong with %s and %j", (path, params, words) => expect(poll(path, params)).rejects.toThrow(words));

test("without the secrets permission nothing is fetched", async () => {
  const before = requests.length;
  await expect(poll("/list", {}, await team.connect("build"))).rejects.toThrow("may not use secrets");
  expect(requests.length).toBe(before);
});
