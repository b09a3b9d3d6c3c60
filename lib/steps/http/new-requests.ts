import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { member } from "@/lib/engine/values";
import { isJsonObject } from "@/lib/json";

const REQUEST_PARTS = ["body", "headers", "query", "method"];

export const webhookTrigger = defineStep({
  key: "http/new-requests",
  title: "Webhook",
  description: "Starts on an HTTP request. Test data with no `body` key is taken as the body.",
  effect: "trigger",
  params: z.strictObject({ bodyOnly: z.boolean().optional().describe("Give the body alone as the output.") }),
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
