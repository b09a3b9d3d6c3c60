import { hash } from "node:crypto";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import type { Caller } from "@/lib/access/seat";
import { casesOf } from "@/lib/cases/find";
import { linkTo } from "@/lib/config";
import { CSV_TYPE } from "@/lib/csv";
import * as fields from "@/lib/fields";
import { fileNameOf } from "@/lib/file-name";
import { LIMITS } from "@/lib/limits";
import { pagesOf } from "@/lib/links";
import { toReportCsv } from "@/lib/reports/csv";
import { toHtml } from "@/lib/reports/html";
import { toJunit } from "@/lib/reports/junit";
import { type Report, REPORT_FORMATS, type ReportedCase } from "@/lib/reports/report";
import { findWorkflow } from "@/lib/workflows/find";
import { bytesOf, responseBudget, startOf } from "../budget";
import { defineQuery } from "../define";
import { listCases, type listedCase } from "./list";

const FORMATS = {
  html: { extension: "html", contentType: "text/html; charset=utf-8", write: toHtml },
  junit: { extension: "xml", contentType: "application/xml", write: (report: Report) => toJunit([report]) },
  csv: { extension: "csv", contentType: CSV_TYPE, write: toReportCsv },
};

function reported({
  id,
  name,
  status,
  lastResult,
  workflowChanged,
  caseChanged,
}: z.infer<typeof listedCase>): ReportedCase {
  const changed = workflowChanged ? "workflow" : caseChanged ? "case" : undefined;
  return {
    mismatches: [],
    mismatchCount: 0,
    ...lastResult,
    caseId: id,
    name,
    status: changed && status === "passed" ? "outdated" : status,
    note: changed && `The ${changed} has changed since this ${status === "passed" ? "passed" : "ran"}.`,
    ranBy: lastResult?.ranBy.name,
  };
}

async function readReport(tx: Transaction, caller: Caller, workflowId: string): Promise<Report> {
  const workflow = await findWorkflow(tx, caller, workflowId);
  // The report is the same through every door. The response budget cuts it into pieces, and leaves nothing out.
  const reader: Caller = { ...caller, door: "rest" };
  const cases = await listCases(tx, reader, { where: casesOf(workflow), limit: LIMITS.casesPerWorkflow });
  return { workflowId, name: workflow.name, revision: workflow.revision, cases: cases.map(reported) };
}

export const getTestReport = defineQuery({
  name: "get_test_report",
  toolset: "cases",
  title: "Get a test report",
  description:
    "Returns the latest result of each test case of a workflow (workflowId from list_workflows) as a file's text: self-contained " +
    "HTML, JUnit XML or CSV. It runs nothing. A pass from before the workflow or the case changed is reported as outdated. " +
    "A report too large for one answer comes in pieces; downloadUrl gives it whole.",
  permission: "read",
  input: {
    workflowId: fields.workflowId,
    format: z.enum(REPORT_FORMATS).default("html"),
    offset: z.int().min(0).default(0).describe("The nextOffset of the piece before."),
  },
  output: z.object({
    fileName: z.string(),
    contentType: z.string(),
    downloadUrl: z.string().describe("For a signed-in person, or a GET with a token."),
    digest: z.string().describe("Of the whole report. If it changes between pieces, start again."),
    totalLength: z.number(),
    content: z.string(),
    nextOffset: z.number().nullable().describe("Pass as offset for the next piece. Null on the last."),
  }),
  async handle({ tx, caller }, { workflowId, format, offset }) {
    const report = await readReport(tx, caller, workflowId);
    const { extension, contentType, write } = FORMATS[format];
    const whole = write(report);
    const head = {
      fileName: `${fileNameOf(report.name)}-tests.${extension}`,
      contentType,
      downloadUrl: linkTo(pagesOf(caller.workspace.id).workflowReport(workflowId, format)),
      digest: hash("sha256", whole).slice(0, 16),
      totalLength: whole.length,
    };
    const content = startOf(whole.slice(offset), responseBudget(caller) - bytesOf(head) - 100);
    const end = offset + content.length;
    return { ...head, content, nextOffset: end < whole.length ? end : null };
  },
});
