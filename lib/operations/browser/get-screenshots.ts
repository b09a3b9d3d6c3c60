import { and, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { evidenceFiles as files } from "@/db/schema/browser";
import { findEvidence } from "@/lib/evidence/find";
import { defineQuery } from "../define";
import { evidenceInput, fileUrl, WHO_MAY_FETCH } from "./evidence";

export const getScreenshots = defineQuery({
  name: "get_screenshots",
  toolset: "plans",
  title: "Get a browser's screenshots",
  description:
    'Gives the addresses of a browser case\'s screenshots, as PNG: that of the step that failed or, with the evidence "always", one after each step. get_test_case_results supplies resultId.',
  permission: "read",
  input: evidenceInput,
  output: z.object({
    attempt: z.number(),
    screenshots: z.array(z.object({ stepNumber: z.number(), url: z.string().describe(WHO_MAY_FETCH) })),
  }),
  async handle({ tx, caller }, given) {
    const { workspaceId, resultId, attempt } = await findEvidence(tx, caller, given.resultId, given.attempt);
    const ofAttempt = and(eq(files.workspaceId, workspaceId), eq(files.resultId, resultId), eq(files.attempt, attempt));
    const rows = await tx
      .select({ stepNumber: files.stepNumber, name: files.name })
      .from(files)
      .where(and(ofAttempt, isNotNull(files.stepNumber)))
      .orderBy(files.stepNumber);
    const screenshots = rows.map(({ stepNumber, name }) => ({
      stepNumber: Number(stepNumber),
      url: fileUrl(caller, resultId, name),
    }));
    return { attempt, screenshots };
  },
});
