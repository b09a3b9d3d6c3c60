import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { systemDb } from "@/db/client";
import { addDays, today } from "@/lib/days";
import { weeklySummary } from "@/lib/insights/reviews/weekly";
import { formatRate } from "@/lib/insights/wording";
import { startSlack } from "../integrations/slack-service";
import { CREDENTIAL } from "../integrations/support";
import { startMailbox } from "../support/mailbox";
import { chain, set } from "../support/workflows";
import { useTeams } from "./support";

const [slack, mailbox] = await Promise.all([startSlack(), startMailbox()]);
const smtp = new URL(mailbox.env.GREENROOM_SMTP_URL);
beforeAll(() => {
  vi.stubEnv("GREENROOM_ALLOW_HOSTS", [slack.host, smtp.host].join());
  vi.stubEnv("GREENROOM_SECRET_KEY", "a key for tests only, never for real data");
});
const newTeam = useTeams();
afterAll(() => [slack, mailbox].forEach((service) => service.close()));

const day = (days) => addDays(today("UTC"), days);
const week = { title: "Sample review", from: day(-6), to: day(0) };
const result = (name, outcome, days, more = {}) => ({
  ...{ source: "ci", suite: "Checkout", name, outcome, ranAt: new Date(Date.now() + days * 86_400_000) },
  ...more,
});
const broken = (name, more) => [result(name, "passed", -9, more), result(name, "failed", -2, more)];
const decision = { owner: "Sample team", dueOn: day(7) };

test.each([
  [1, "100%"],
  [0.99999, "99.9%"],
  [0.00001, "0.1%"],
  [0, "0%"],
  [0.5714, "57.1%"],
  [null, "–"],
])("the rate %s reads %s", (rate, text) => expect(formatRate(rate)).toBe(text));

test("a review keeps its figures when late results arrive, and shows a test's new owner", async () => {
  const { member, viewer, record } = await newTeam();
  await record([...broken("pays"), result("ships", "passed", -2)]);
  const { reviewId, headline } = await member("create_quality_review", week);
  expect(headline).toEqual({ passRate: 0.5, previousPassRate: 1, newlyFailing: 1, fixed: 0, flaky: 0 });
  const { figures } = await viewer("get_quality_review", { reviewId });
  expect(figures.trends).toEqual(await viewer("get_test_trends", { from: week.from, to: week.to }));

  await record([result("pays", "passed", -1)]);
  expect(await viewer("get_quality_review", { reviewId })).toMatchObject({ frozen: true, figures });
  await member("set_test_owner", { testId: figures.changes.newlyFailing.items[0].testId, owner: "Payments" });
  const later = (await viewer("get_quality_review", { reviewId })).figures;
  expect(later.changes.newlyFailing.items).toMatchObject([{ name: "pays", owner: "Payments" }]);
});

test("a review never tells of a private workflow, even one that became private later", async () => {
  const { owner, viewer, record } = await newTeam();
  const workflowWith = async (name) => {
    const { workflowId } = await owner("create_workflow", { definition: { ...chain(set({})), name } });
    await record(broken(`${name} test`, { workflowId, suite: name }));
    return workflowId;
  };
  const [early, late] = [await workflowWith("Early secret"), await workflowWith("Late secret")];
  await owner("set_workflow_private", { workflowId: early, private: true });
  await expect(owner("create_quality_review", { ...week, workflowId: early })).rejects.toThrow(/is private/);
  await expect(owner("create_quality_review", { ...week, suite: "Early secret" })).rejects.toThrow(/is private/);
  const ofLate = await owner("create_quality_review", { ...week, workflowId: late });
  const { reviewId } = await owner("create_quality_review", week);
  const { figures } = await owner("get_quality_review", { reviewId });
  expect(JSON.stringify(figures)).not.toContain("Early secret");
  const [{ testId, name }] = figures.changes.newlyFailing.items;
  expect(name).toBe("Late secret test");
  await owner("create_quality_decision", { reviewId, testId, text: "Mend it", ...decision });

  await owner("set_workflow_private", { workflowId: late, private: true });
  const seen = await viewer("get_quality_review", { reviewId });
  expect(seen).toMatchObject({ frozen: false, headline: null, figures: { trends: { total: { failed: 0 } } } });
  const emptied = await viewer("get_quality_review", { reviewId: ofLate.reviewId });
  expect(emptied).toMatchObject({ frozen: false, figures: { trends: { total: { passRate: null } } } });
  const decisions = await viewer("list_quality_decisions");
  expect(decisions.items).toMatchObject([{ text: "Mend it", test: null }]);
  expect(JSON.stringify([seen, emptied, decisions, await owner("get_weekly_summary")])).not.toContain("secret");
  expect((await owner("get_quality_review", { reviewId })).frozen).toBe(true);
});

test("each review opens with the open decisions, and once more with those closed since the last", async () => {
  const { owner, member, viewer, record } = await newTeam();
  await record(broken("pays"));
  const review = async (by = member) => (await by("create_quality_review", week)).reviewId;
  const opening = async (carriedInto) => (await viewer("list_quality_decisions", { carriedInto })).items.toReversed();
  const first = await review();
  const [{ testId }] = (await member("get_worst_tests", { from: week.from, to: week.to })).items;
  const mend = await member("create_quality_decision", { reviewId: first, testId, text: "Mend", ...decision });
  expect(mend.test).toMatchObject({ name: "pays", failingSince: expect.any(String), runs: 0 });
  await member("create_quality_decision", { reviewId: first, text: "Ask", ...decision, dueOn: day(-1) });
  expect(await opening(first)).toEqual([]);

  await record([result("pays", "failed", 0.0001), result("pays", "passed", 0.0002)]);
  await member("update_quality_decision", { decisionId: mend.decisionId, status: "done", note: "Reverted" });
  expect(await opening(await review())).toMatchObject([
    { text: "Mend", status: "done", note: "Reverted", test: { failingSince: null, runs: 2, failures: 1 } },
    { text: "Ask", status: "open", overdue: true, test: null },
  ]);
  const third = await review(owner);
  expect(await opening(third)).toMatchObject([{ text: "Ask" }]);

  await expect(member("delete_quality_review", { reviewId: third })).rejects.toThrow(/another person's review/);
  await member("delete_quality_review", { reviewId: first });
  expect(await opening(third)).toEqual([]);
});

const HOSTILE = "<!channel> <b>*pays*</b> &\nBcc: x";

async function announcing(to, channel) {
  const team = await newTeam();
  const { owner } = team;
  await owner("set_integration", { name: "SLACK", type: "slack", url: `${slack.url}/api`, credential: CREDENTIAL });
  const server = { host: smtp.hostname, port: Number(smtp.port), tls: "none", from: "greenroom@example.com" };
  await owner("set_integration", { name: "MAIL", type: "smtp", ...server });
  const settings = {
    weekday: 7,
    hour: 9,
    email: { integration: "MAIL", to },
    slack: { integration: "SLACK", channel },
  };
  const { nextAt } = await owner("set_weekly_summary", settings);
  const sent = () => [mailbox.to(to[0]).length, slack.posts.filter((post) => post.channel === channel).length];
  return { ...team, settings, nextAt, sent };
}

test("the summary tells of the week, and users' text stays text in both media", async () => {
  const { owner, member, record, settings } = await announcing(["team@example.com"], "#quality");
  await record([...broken(HOSTILE, { browser: "webkit" }), result("ships", "passed", -2)]);
  await expect(member("send_weekly_summary")).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
  expect((await owner("send_weekly_summary")).problems).toEqual([]);

  const [{ text, html, link }] = mailbox.to("team@example.com");
  expect(text).toContain("50%. Down 50 points from 100%.");
  expect(text).toContain("• Checkout › <!channel> <b>*pays*</b> & Bcc: x › webkit\n");
  expect(html).toContain("&lt;b&gt;*pays*&lt;/b&gt; &amp; Bcc: x › webkit</li>");
  expect(link).toContain(`/trends?from=${day(-7)}&to=${day(-1)}`);
  expect(slack.posts.at(-1)).toMatchObject({
    mrkdwn: false,
    text: expect.stringContaining("&lt;!channel&gt; &lt;b&gt;"),
  });

  await owner("set_weekly_summary", { ...settings, slack: { integration: "SLACK", channel: "channel_not_found" } });
  await owner("send_weekly_summary");
  expect(mailbox.to("team@example.com")).toHaveLength(2);
  const { problems } = (await owner("get_weekly_summary")).settings.lastDelivery;
  expect(problems).toEqual([expect.stringMatching(/^Slack: .*no such channel/)]);
  const wrongKind = { ...settings, slack: { integration: "MAIL", channel: "#quality" } };
  await expect(owner("set_weekly_summary", wrongKind)).rejects.toThrow("slack: There is no Slack app named MAIL.");
});

test("a new time zone moves the next summary", async () => {
  const { teamId, owner } = await announcing(["zone@example.com"], "#zone");
  await owner("update_workspace", { timeZone: "Asia/Tokyo" });
  const { nextAt } = (await owner("get_weekly_summary")).settings;
  expect([new Date(nextAt).getUTCDay(), nextAt.slice(10)]).toEqual([0, "T00:00:00.000Z"]);
  const queued = await systemDb().execute(
    sql`select data->>'at' as at from pgboss.job where data->>'workspaceId' = ${teamId}`,
  );
  expect(queued.map(({ at }) => at)).toContain(nextAt);
});

test("a due summary goes out once however many workers take it, and only while its author is an admin", async () => {
  const { teamId, owner, nextAt, sent } = await announcing(["once@example.com"], "#once");
  expect([new Date(nextAt).getUTCDay(), nextAt.slice(10)]).toEqual([0, "T09:00:00.000Z"]);
  const job = { workspaceId: teamId, at: "2020-01-05T09:00:00.000Z" };
  const fallDue = () =>
    systemDb().execute(sql`update weekly_summaries set next_at = ${job.at} where workspace_id = ${teamId}`);
  const queued = () => systemDb().execute(sql`select data from pgboss.job where data->>'workspaceId' = ${teamId}`);
  expect(await queued()).toHaveLength(1);

  await fallDue();
  await Promise.all([1, 2, 3].map(() => weeklySummary.handle(job)));
  expect(sent()).toEqual([1, 1]);
  expect((await owner("get_weekly_summary")).settings).toMatchObject({ nextAt, lastDelivery: { problems: [] } });
  expect(await queued()).toHaveLength(2);

  await fallDue();
  await systemDb().execute(sql`update memberships set role = 'member' where user_id = ${owner.seat.user.id}`);
  await weeklySummary.handle(job);
  expect(sent()).toEqual([1, 1]);
  expect((await owner("get_weekly_summary")).settings.lastDelivery.problems).toEqual([
    expect.stringMatching(/no longer/),
  ]);
});
