import { escapeUTF8 } from "entities/escape";
import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { LIMITS } from "@/lib/limits";
import { editor } from "../editors";
import { integrationParam, usesIntegration } from "./named";

/** No comma, bracket or line break, so that one value can never become two recipients or another header. */
const ADDRESS = /^[^\s\p{Cc}@<>()[\],;:"\\]+@[^\s\p{Cc}@<>()[\],;:"\\]+$/u;

const address = z
  .string()
  .trim()
  .max(254)
  .refine(
    (text) => ADDRESS.test(text) || text.includes("[placeholder:"),
    "Expected one address, such as ada@example.com. Give several as a list",
  );

const addresses = z.union([address, z.array(address).max(LIMITS.emailRecipients)], "Expected an address or a list");

const params = z
  .strictObject({
    integration: integrationParam("smtp"),
    to: addresses.refine((given) => given.length > 0, "Name at least one recipient"),
    cc: addresses.optional(),
    bcc: addresses.optional(),
    replyTo: address.optional(),
    subject: z.string().max(1000).describe("A line break in it becomes a space."),
    text: z.string().meta(editor("prose")).optional(),
    html: z.string().optional().describe("What a template fills in is escaped, so it stays text."),
    rawHtml: z.string().optional().describe("In place of html, for trusted values that are HTML themselves."),
  })
  .refine(({ text, html, rawHtml }) => (text ?? html ?? rawHtml) !== undefined, 'Give "text", "html" or both')
  .refine(({ html, rawHtml }) => html === undefined || rawHtml === undefined, 'Give only one of "html" and "rawHtml"');

export type EmailParams = z.infer<typeof params>;

/** For the moment of sending, when a placeholder no longer stands in for an address. */
export const isEmailAddress = (text: string) => ADDRESS.test(text);

export const sendEmail = defineStep({
  key: "integration/email/send",
  title: "Send an email",
  description:
    "Sends an email over SMTP, from the integration's sender. It fails where the server rejects every recipient, " +
    "and warns where it rejects some.",
  effect: "write",
  params,
  literal: ["integration"],
  escapes: { html: escapeUTF8 },
  uses: usesIntegration,
  outputDescription: "{messageId, accepted, rejected}: the last two are lists of addresses.",
  example: {
    step_number: 2,
    name: "Confirm the order",
    key: "integration/email/send",
    params: { integration: "MAIL", to: "{{ 1.email }}", subject: "Your order", text: "Thank you, {{ 1.name }}." },
  },
  run: (_params, context) => context.perform("email"),
});
