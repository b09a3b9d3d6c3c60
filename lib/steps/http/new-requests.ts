import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { member } from "@/lib/engine/values";
import { isJsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";

const REQUEST_PARTS = ["body", "headers", "query", "method"];

const headerName = z.string().regex(/^[\w-]{1,100}$/, "Expected a header's name, such as X-Signature");

const signature = z.strictObject({
  secret: z
    .string()
    .regex(/^[A-Za-z_]\w{0,63}$/, "Expected the bare name of a workspace secret, such as HOOK_SECRET")
    .describe("The name of the workspace secret that the sender signs with."),
  scheme: z
    .enum(["body", "stripe", "slack", "standard"])
    .optional()
    .describe("Default: body, an HMAC-SHA256 of the body in hex or base64. standard is Standard Webhooks."),
  header: headerName.optional().describe("Default: the scheme's own, which for body is X-Hub-Signature-256."),
});

const params = z.strictObject({
  bodyOnly: z.boolean().optional().describe("Give the body alone as the output."),
  methods: z
    .array(z.enum(["GET", "POST", "PUT", "PATCH", "DELETE"]))
    .min(1)
    .max(5)
    .optional()
    .describe("Default: POST, PUT and PATCH."),
  signature: signature.optional().describe("Refuse requests that are not signed."),
  idempotencyHeader: headerName
    .optional()
    .describe("A request that repeats this header's value starts no second run. Default: Idempotency-Key and its kin."),
  requestsPerMinute: z.int().min(1).max(1_000_000).optional().describe(`Default: ${LIMITS.webhookRequestsPerMinute}.`),
});

export type WebhookParams = z.infer<typeof params>;
export type SignatureParams = z.infer<typeof signature>;

export const webhookTrigger = defineStep({
  key: "http/new-requests",
  title: "Webhook",
  description:
    "Starts on an HTTP request to the address that get_trigger gives once it is published. Test data with no `body` key is taken as the body.",
  effect: "trigger",
  params,
  literal: ["methods", "signature", "idempotencyHeader", "requestsPerMinute"],
  uses(written) {
    const name = member(written.signature, "secret");
    return typeof name === "string" ? [{ type: "secret", name }] : [];
  },
  outputDescription: "{body, headers, query, method}, or with bodyOnly the body.",
  example: { step_number: 1, name: "Webhook", key: "http/new-requests", params: {} },
  trigger: {
    output(data = {}, { bodyOnly }) {
      const request = isJsonObject(data) && Object.hasOwn(data, "body") ? data : { body: data };
      if (!bodyOnly) return { body: null, headers: {}, query: {}, method: "POST", ...request };
      // A payload may have a field called body among its own.
      return Object.keys(request).every((key) => REQUEST_PARTS.includes(key)) ? (request.body ?? null) : data;
    },
    input: (output, { bodyOnly }) => (bodyOnly ? output : (member(output, "body") ?? null)),
  },
});
