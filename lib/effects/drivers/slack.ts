import { StepFailure } from "@/lib/engine/failure";
import { member } from "@/lib/engine/values";
import { settingsAs } from "@/lib/integrations/settings";
import { isJsonObject, type JsonObject } from "@/lib/json";
import type { SlackParams } from "@/lib/steps/integration/slack";
import type { Call, Driver } from "../driver";
import { httpDriver } from "./http";
import { CHECK_SETTINGS, integrationOf, type Named, quoted } from "./service";

const SLOW_DOWN = "Give the step a retry: it waits as long as Slack asks.";

const REASONS: [error: RegExp, reason: string, hint: string][] = [
  [/^channel_not_found$/, "it knows no such channel", "Check the channel. Invite the app to a private one first."],
  [/^not_in_channel$/, "the app is not in that channel", "Invite it there with /invite."],
  [/^is_archived$/, "the channel is archived", "Choose another channel."],
  [/^(invalid_auth|not_authed|token_\w+|account_inactive)$/, "it does not accept the token", CHECK_SETTINGS],
  [/^missing_scope$/, "the token lacks a scope", "Give the Slack app the scope chat:write, and install it again."],
  [/^restricted_action/, "the workspace does not let the app post there", "Ask an admin of the Slack workspace."],
  [/^(msg_too_long|no_text)$/, "the text is empty or too long", "Check what the step's templates gave."],
  [/^rate_?limited$/, "it has been sent too many messages", SLOW_DOWN],
  [/^(fatal|internal)_error$/, "it failed, perhaps after it had posted", "Look in the channel before you try again."],
];

async function callSlack(method: string, body: JsonObject, call: Call): Promise<JsonObject> {
  const url = `${settingsAs("slack", call.settings).url.replace(/\/$/, "")}/${method}`;
  const headers = { authorization: `Bearer ${call.credential}`, "content-type": "application/json; charset=utf-8" };
  const { origin, host } = new URL(url);
  const toSlack = { ...call, maySendSecretsTo: (target: URL) => target.origin === origin };
  const { output } = await httpDriver
    .perform({ method: "POST", url, headers, body }, toSlack)
    .catch((error: unknown) => {
      const retryAfterMs = error instanceof StepFailure ? error.details.retryAfterMs : undefined;
      if (retryAfterMs === undefined) throw error;
      const message = `Slack is limiting requests, and asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s.`;
      throw new StepFailure("SERVICE_ERROR", message, { retryAfterMs, hint: SLOW_DOWN });
    });
  const answer = member(output, "body");
  if (isJsonObject(answer) && answer.ok === true) return answer;
  const error = member(answer, "error");
  if (typeof error !== "string") {
    const message = `${host} did not answer as Slack's Web API does.`;
    throw new StepFailure("SERVICE_ERROR", message, { hint: CHECK_SETTINGS });
  }
  const [, reason, hint] = REASONS.find(([pattern]) => pattern.test(error)) ?? [];
  const message = `Slack refused the call${reason ? `: ${reason}` : ""} (${quoted(error, call)}).`;
  throw new StepFailure("SERVICE_ERROR", message, { hint });
}

export const slackDriver: Driver<SlackParams & { mrkdwn?: boolean }> = {
  effect: "write",
  integration: integrationOf("slack"),
  async perform({ channel, text, rawText, threadTs, mrkdwn }, call) {
    // Left to itself, Slack would find links in the text, data included.
    const message = {
      channel,
      text: text ?? rawText ?? "",
      parse: "none",
      link_names: false,
      ...(mrkdwn === false && { mrkdwn }),
    };
    const sent = await callSlack("chat.postMessage", threadTs ? { ...message, thread_ts: threadTs } : message, call);
    return { output: { channel: sent.channel ?? null, ts: sent.ts ?? null } };
  },
};

export const slackCheck: Driver<Named> = {
  effect: "read",
  integration: integrationOf("slack"),
  async perform(_params, call) {
    const { user, team } = await callSlack("auth.test", {}, call);
    return { output: quoted(`Signed in to ${String(team)} as ${String(user)}.`, call) };
  },
};
