import { z } from "zod";
import type { Json } from "@/lib/json";

export const TEST_OUTCOMES = ["passed", "failed", "errored", "incomplete", "skipped", "notAsserted"] as const;
export type TestOutcome = (typeof TEST_OUTCOMES)[number];

export const mismatchSchema = z.object({
  subject: z.enum(["output", "response", "failure", "route", "writes"]),
  path: z.string().describe("Within the subject, such as items[0].id. Empty for the whole of it."),
  problem: z.enum(["differs", "missing", "unexpected"]).describe("missing: only expected. unexpected: only actual."),
  expected: z.custom<Json>(),
  actual: z.custom<Json>(),
  truncated: z.boolean().optional().describe("A large value is shown as the start of its JSON text."),
});
export type Mismatch = z.infer<typeof mismatchSchema>;
