import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { integrationParam, usesIntegration } from "./named";

// Slack cuts a longer message short.
const text = z.string().min(1).max(40_000);

const params = z
  .strictObject({
    integration: integrationParam("slack"),
    channel: z.string().min(1).max(200).describe("A channel's ID or name, or a person's ID."),
    text: text
      .optional()
      .describe(
        "Mentions and links that you write, such as <!here>, <@{{ 1.userId }}> or <{{ 1.url }}|Open>, work. " +
          "What a template fills in stays text, and a bare URL is not linked.",
      ),
    rawText: text.optional().describe("In place of text, for trusted values that hold mentions or links themselves."),
    threadTs: z.string().max(50).optional().describe("The ts of the message to reply to."),
  })
  .refine(({ text, rawText }) => (text === undefined) !== (rawText === undefined), 'Give either "text" or "rawText"');

export type SlackParams = z.infer<typeof params>;

export function escapeForSlack(value: string, before = "") {
  const escaped = value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  // Where the author has opened a link, its first character could still turn it into a mention.
  return before.endsWith("<") ? escaped.replace(/^[!@#]/, (mark) => `%${mark.charCodeAt(0).toString(16)}`) : escaped;
}

export const slackMessage = defineStep({
  key: "integration/slack/send_message",
  title: "Send a Slack message",
  description: "Posts a message to a Slack channel or person.",
  effect: "write",
  params,
  literal: ["integration"],
  escapes: { text: escapeForSlack },
  uses: usesIntegration,
  outputDescription: "{channel, ts}",
  example: {
    step_number: 2,
    name: "Tell the team",
    key: "integration/slack/send_message",
    params: { integration: "SLACK", channel: "#orders", text: "New order from {{ 1.customer }}" },
  },
  run: (_params, context) => context.perform("slack"),
});
