import { z } from "zod";
import { anyJson, losingNoKey } from "@/lib/engine/definition";
import { defineStep } from "@/lib/engine/kind";
import type { JsonObject } from "@/lib/json";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"] as const;

// Until the gate reveals a secret, or while a placeholder stands in for a value, part of the address is not known.
const HAS_MARKER = /^(https?:\/\/[^/?#]*)?\[(secret|placeholder):/i;

const isHttpUrl = (url: string) => HAS_MARKER.test(url) || (/^https?:\/\//i.test(url) && URL.canParse(url));

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()], "Expected text, a number or a boolean");
type Scalar = z.infer<typeof scalar>;

/** Checked as one value, because a list of scalars would word a fault for each of a million wrong items. */
const scalars = z
  .custom<Scalar[]>((list) => Array.isArray(list) && list.every((item) => item === null || typeof item !== "object"))
  .meta({ type: "array", items: { type: ["string", "number", "boolean", "null"] } });

export const urlParam = z.string().refine(isHttpUrl, "Expected an address that starts with https:// or http://");

export const headersParam = losingNoKey(
  z.record(
    z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/),
    scalar.refine((value) => !/[\r\n\0]/.test(String(value)), "A header cannot hold a line break"),
  ),
).describe("A header whose value is null is left out.");

export const queryParam = losingNoKey(
  z.record(z.string(), z.union([scalar, scalars], "Expected text, a number, a boolean or a list of them")),
).describe("Added to the URL. A list repeats its name, and null leaves it out.");

export function valuesAsText(fields: Record<string, Scalar | Scalar[]>): JsonObject {
  const asText = (value: Scalar | Scalar[]) =>
    Array.isArray(value) ? value.filter((item) => item !== null).map(String) : String(value);
  const present = Object.entries(fields).filter(([, value]) => value !== null);
  return Object.fromEntries(present.map(([name, value]) => [name, asText(value)]));
}

/** What is sent, from the step's checked params. */
export const requestOf = ({ method = "GET", url = "", headers, query, body }: JsonObject): JsonObject => ({
  method,
  url,
  ...(headers !== undefined && { headers: valuesAsText(headers as Record<string, Scalar>) }),
  ...(query !== undefined && { query: valuesAsText(query as Record<string, Scalar | Scalar[]>) }),
  ...(body !== undefined && { body }),
});

export const requestParams = z.strictObject({
  method: z
    .preprocess((method) => (typeof method === "string" ? method.toUpperCase() : method), z.enum(METHODS))
    .optional()
    .describe("Default: GET."),
  url: urlParam,
  headers: headersParam.optional(),
  query: queryParam.optional(),
  body: anyJson.optional().describe("Text is sent as it is, and anything else as JSON."),
});

export const httpRequest = defineStep({
  key: "http/request",
  title: "HTTP request",
  description:
    "Calls a URL, and fails on a status of 400 or more. It counts as a write whatever the method, so a preview " +
    "sends nothing. Values in the URL are encoded for their place.",
  effect: "write",
  params: requestParams,
  urls: ["url"],
  secretsIn: ["url", "headers", "query", "body"],
  outputDescription: "{status, headers, body}",
  example: {
    step_number: 2,
    name: "Add a note",
    key: "http/request",
    params: {
      method: "POST",
      url: "https://api.example.com/customers/{{ 1.id }}/notes",
      headers: { authorization: "Bearer {{ $secret.CRM_TOKEN }}" },
      body: { text: "{{ 1.note }}" },
    },
  },
  run: (_params, context) => context.perform("http", requestOf),
});
