import { createHash } from "node:crypto";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { uploads } from "@/db/schema/uploads";
import { inWorkspace } from "@/db/workspace";
import { record } from "@/lib/activity/record";
import { DAY_MS } from "@/lib/add-days";
import * as fields from "@/lib/fields";
import { countTests, describeCounts, uploadCounts } from "@/lib/insights/importers/counts";
import { recordResults } from "@/lib/insights/record";
import { CASES_SOURCE } from "@/lib/insights/result-row";
import { defineTask } from "../define";

const [name, action] = ["upload_results", "results.uploaded"] as const;

/** A runner's clock, or a local time read as UTC, can be this far ahead of ours. */
const CLOCK_SLACK_MS = DAY_MS;

/** It has a route of its own, because its body is a file. */
export const uploadResults = defineTask({
  name,
  toolset: "insights",
  title: "Upload test results",
  description:
    "Adds the tests of a JUnit XML or CTRF JSON report, sent as the body, to the trends. A report is stored whole or " +
    "not at all. The same query and content as an earlier upload count once.",
  permission: "test",
  action,
  input: {
    source: fields.name
      .refine((source) => source.toLowerCase() !== CASES_SOURCE, "That name is kept for Greenroom's own tests")
      .describe("Where the results come from, such as web-unit. It is part of each test's identity."),
    // A query turns the + of an offset into a space, unless it was encoded.
    ranAt: z
      .preprocess((time) => String(time).replace(/ (?=\d\d:\d\d$)/, "+"), fields.timestamp)
      .refine((time) => time >= "1970", "Expected a year from 1970 on")
      .refine((time) => !(Date.parse(time) > Date.now() + CLOCK_SLACK_MS), "Expected a time that has passed")
      .optional()
      .describe("When the tests ran, in ISO form. Default: the times in the report."),
    commit: fields.plainText(120).optional(),
    branch: fields.plainText(255).optional().describe("Results from any but the main branch are work in progress."),
    body: z.custom<() => Promise<Uint8Array>>(),
  },
  output: z.object({
    counts: uploadCounts,
    repeated: z.boolean().describe("It was uploaded before, and is not counted again."),
  }),
  async handle({ caller }, { source, ranAt, body, ...given }) {
    const bytes = await body();
    const report = await (await import("@/lib/insights/importers/read")).readReport(bytes, caller.workspace.id);
    const counts = countTests(report.tests);
    const [statedTime, now] = [ranAt === undefined ? undefined : Date.parse(ranAt), Date.now()];
    const query = JSON.stringify([source, statedTime, given.commit, given.branch]);
    const upload = {
      workspaceId: caller.workspace.id,
      id: uuid(),
      fingerprint: createHash("sha256").update(query).update(bytes).digest("base64url"),
    };
    const { commit = report.commit, branch = report.branch } = given;

    const repeated = await inWorkspace(upload.workspaceId, async (tx) => {
      if ((await tx.insert(uploads).values(upload).onConflictDoNothing()).count === 0) return true;
      await record(tx, caller, {
        action,
        tool: name,
        summary: `uploaded results from “${source}”, ${describeCounts(counts)}`,
        after: { source, format: report.format, commit: commit ?? null, branch: branch ?? null, ...counts },
      });
      const results = report.tests.map((test) => ({
        ...test,
        ...{ source, commit, branch, uploadId: upload.id },
        // A result in the future would stay its test's latest, whatever ran meanwhile.
        ranAt: new Date(Math.min(statedTime ?? test.ranAt ?? now, now)),
      }));
      await recordResults(tx, caller, results);
      return false;
    });
    return { counts, repeated };
  },
});
