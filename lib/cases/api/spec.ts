import { z } from "zod";
import { anyJson, losingNoKey } from "@/lib/engine/definition";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { requestParams } from "@/lib/steps/http/request";
import { pathSchema } from "../spec";

const status = z.int().min(100).max(599);

export const expectSchema = z.strictObject({
  status: z
    .union([status, z.array(status).min(1).max(20)], "Expected a status such as 200, or a list of them")
    .optional()
    .describe("Default: any below 400."),
  headers: losingNoKey(z.record(z.string(), z.string().nullable()))
    .optional()
    .describe("Each header must hold this text. Null: it must be absent."),
  body: anyJson.optional().describe("Objects may have more keys, at any depth. Lists must have the same items."),
  exact: z.boolean().optional().describe("The body may have no more keys."),
  ignorePaths: z.array(pathSchema).max(LIMITS.assertionsPerCase).optional().describe("Parts of the body that vary."),
  bodyIncludes: z.string().min(1).optional().describe("Text that the body must hold."),
  maxMs: z.number().positive().optional().describe("The longest that the whole answer may take."),
});
export type Expected = z.infer<typeof expectSchema>;

const requestSchema = requestParams.extend({
  name: fields.name.optional(),
  url: z.string().min(1).max(8192).describe("An address, or a path that starts with / and is added to the baseUrl."),
  followRedirects: z.boolean().optional().describe("Default: true."),
  expect: expectSchema.optional(),
});
export type ApiRequest = z.infer<typeof requestSchema>;

export const apiSpecSchema = z.object({
  requests: z
    .array(requestSchema)
    .min(1)
    .max(LIMITS.requestsPerCase)
    .describe(
      "HTTP requests, sent for real and in order until one fails. Templates read an earlier answer by its number " +
        "({{ 1.body.id }}), a plan's variable ({{ @.variables.NAME }}) or a secret ({{ $secret.NAME }}).",
    ),
});
