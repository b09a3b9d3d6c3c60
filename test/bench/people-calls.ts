// Calls that only people may make, whose sample calls serve to be refused. These succeed.
import { oauthAt } from "../support/oauth";
import { SAMPLE_CALLS } from "../support/sample-calls";
import { chain, post, saveAndRun } from "../support/workflows";

/** What `name` needs, after the owner has called `first`. */
const after = (first, argsOf) => async (team) => {
  const args = await PEOPLE_CALLS[first](team);
  await team.visitors.owner.act(first, args);
  return argsOf(args);
};

const newest = async ({ visitors }, list) => (await visitors.owner.act(list)).items[0];

// Whatever could call out points at the benchmark's own Greenroom, which the outbound guard refuses.
export const PEOPLE_CALLS = {
  async answer_review(team) {
    await SAMPLE_CALLS.cancel_workflow_execution(team);
    return { reviewId: (await newest(team, "list_reviews")).reviewId, decision: "approved" };
  },
  async decide_approval(team) {
    await team.admin.rest("set_secret", { name: "TOKEN", value: "a sample value", hosts: [new URL(team.url).host] });
    const sending = chain(post(team.url, { token: "{{ $secret.TOKEN }}" }));
    await saveAndRun(await team.connect("build"), sending, { writeMode: "execute" });
    return { approvalId: (await newest(team, "list_approvals")).approvalId, decision: "denied" };
  },
  async approve_client({ url }) {
    const oauth = oauthAt(url);
    const { link } = oauth.start((await oauth.register()).client_id);
    return { ...SAMPLE_CALLS.approve_client(), request: new URL(link).search.slice(1) };
  },
  quarantine_test: ({ testId }) => ({ ...SAMPLE_CALLS.quarantine_test(), testId }),
  release_quarantine: after("quarantine_test", ({ testId }) => ({ testId })),
  async set_weekly_summary({ admin, url }) {
    const args = SAMPLE_CALLS.set_weekly_summary();
    await admin.rest("set_integration", {
      name: args.slack.integration,
      type: "slack",
      url,
      credential: "a-sample-token",
    });
    return args;
  },
  send_weekly_summary: after("set_weekly_summary", () => ({})),
  stop_weekly_summary: after("set_weekly_summary", () => ({})),
};
