import { afterAll, beforeAll, expect, test } from "vitest";
import { asPeople } from "../support/as-person";
import { startGreenroom } from "../support/greenroom";
import { startSlack } from "./slack-service";
import { expectSafeguards, pollOnce, workspaceWith } from "./support";

let greenroom, slack, team;
const newTeam = (more = {}) =>
  workspaceWith(greenroom, { name: "SLACK", type: "slack", url: `${slack.url}/api`, ...more });

beforeAll(async () => {
  slack = await startSlack();
  greenroom = await startGreenroom({ allowHosts: [slack.host] });
  team = await newTeam();
});
afterAll(() => Promise.all([greenroom.stop(), slack.close()]));

const send = (params) => ({
  key: "integration/slack/send_message",
  params: { integration: "SLACK", channel: "#orders", text: "Hello", ...params },
});

test("preview and the secrets switch hold a message back", () =>
  expectSafeguards(team, send({}), () => slack.posts.length));

test("posts in a thread, and gives the message's place", async () => {
  expect((await team.run(send({ threadTs: "1.2" }))).output).toEqual({ channel: "C0SAMPLE", ts: "1700000000.000100" });
  expect(slack.posts.at(-1)).toEqual({
    channel: "#orders",
    text: "Hello",
    thread_ts: "1.2",
    parse: "none",
    link_names: false,
  });
});

test.each([
  [
    { text: "{{ 1.value }}" },
    "<!channel> & <https://a.example|b>",
    "&lt;!channel&gt; &amp; &lt;https://a.example|b&gt;",
  ],
  [{ text: "<!here> <@{{ 1.value }}>" }, "U1> <!channel", "<!here> <@U1&gt; &lt;!channel>"],
  [{ text: "<{{ 1.value }}|Open>" }, "!channel", "<%21channel|Open>"],
  [{ text: '<{{ 1.site ?? "" }}{{ 1.value }}>' }, "!here", "<%21here>"],
  [{ text: "{{ 1.value }}" }, 42, "42"],
  [{ text: undefined, rawText: "{{ 1.value }}" }, "<!channel>", "<!channel>"],
])("only the author's markup is markup: %j with %j", async (params, value, text) => {
  await team.run(send(params), { input: { value } });
  expect(slack.posts.at(-1).text).toBe(text);
});

test.each([
  ["channel_not_found", "it knows no such channel"],
  ["not_in_channel", "the app is not in that channel"],
  ["some_new_error", "(some_new_error)"],
  ["#echo", "[secret:SLACK]"],
])("ok: false fails the step: %s", async (channel, words) => {
  const { failure } = await team.run(send({ channel }));
  expect(failure).toMatchObject({ code: "SERVICE_ERROR", message: expect.stringContaining(words) });
});

test("a rate limit fails the step once, or sets the wait of its retry", async () => {
  const sentTo = (name) => slack.posts.filter(({ channel }) => channel === name).length;
  expect((await team.run(send({ channel: "#busy1" }))).failure.message).toContain("a wait of 1 s");
  const retried = await team.run({ ...send({ channel: "#busy2" }), retry: { attempts: 2, backoffMs: 0 } });
  expect([retried.status, sentTo("#busy1"), sentTo("#busy2")]).toEqual(["succeeded", 1, 2]);
});

test("a poll, which really runs in preview, cannot borrow the token", async () => {
  const params = { url: `${slack.url}/api/chat.postMessage`, headers: { authorization: "Bearer {{ $key.SLACK }}" } };
  await expect(pollOnce(team.client, "trigger/poll", params)).rejects.toThrow("HOST_NOT_ALLOWED");
});

test("a request for approval names the integration's host", async () => {
  const { run, connect, people } = await newTeam();
  await run(send({}), { by: await connect("build") });
  const { items } = await asPeople(greenroom, (as) => as(people.admin)("list_approvals"));
  expect(items[0].steps[0].secrets).toEqual([{ root: "key", name: "SLACK", hosts: [slack.host] }]);
});

test("the connection test signs in, posts nothing and is logged", async () => {
  const before = slack.posts.length;
  expect(await team.check()).toMatchObject({ ok: true, message: "Signed in to Sample team as sample-bot." });
  const { items } = await team.admin.rest("list_activity", { action: "integrations.tested" });
  expect([items[0].summary, slack.posts.length]).toEqual(["tested the integration SLACK, which worked", before]);
  const wrong = await newTeam({ credential: "another-sample-token" });
  expect(await wrong.check()).toMatchObject({
    ok: false,
    message: expect.stringContaining("does not accept the token"),
  });
});
