import { z } from "zod";
import { findEvidence } from "@/lib/evidence/find";
import { traceName } from "@/lib/evidence/save";
import { defineQuery } from "../define";
import { evidenceInput, fileUrl, WHO_MAY_FETCH } from "./evidence";

export const getTraceUrl = defineQuery({
  name: "get_trace_url",
  toolset: "plans",
  title: "Get a browser's trace",
  description:
    "Gives the address of a browser case's Playwright trace, a zip file for `npx playwright show-trace`, or says why none was kept. get_test_case_results supplies resultId.",
  permission: "read",
  input: evidenceInput,
  output: z.object({
    attempt: z.number(),
    url: z.string().nullable().describe(WHO_MAY_FETCH),
    reason: z.string().nullable().describe("Why there is none."),
  }),
  async handle({ tx, caller }, given) {
    const { resultId, attempt, whyNoTrace: reason } = await findEvidence(tx, caller, given.resultId, given.attempt);
    return { attempt, url: reason === null ? fileUrl(caller, resultId, traceName(attempt)) : null, reason };
  },
});
