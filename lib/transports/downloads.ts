// The routes that answer with a file.
import type { Caller, Seat } from "@/lib/access/seat";
import { exportActivity } from "@/lib/operations/admin/export-activity";
import { getEvidenceFile } from "@/lib/operations/browser/get-evidence-file";
import { getTestReport } from "@/lib/operations/cases/get-test-report";
import { exportTrends } from "@/lib/operations/insights/export-trends";
import { invokeOperation } from "@/lib/operations/invoke";
import { callersOrSignedIn, failureResponse } from "./http";

type Download = { body: BodyInit; contentType: string; fileName: string };

async function serveDownload(
  request: Request,
  signedIn: Seat[],
  make: (callers: Caller[], query: Record<string, string>) => Promise<Download>,
): Promise<Response> {
  try {
    const callers = await callersOrSignedIn(request, signedIn);
    const { body, contentType, fileName } = await make(callers, Object.fromEntries(new URL(request.url).searchParams));
    return new Response(body, {
      headers: {
        "content-type": contentType,
        "content-disposition": `attachment; filename="${fileName}"`,
        "content-security-policy": "sandbox",
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
      },
    });
  } catch (error) {
    return failureResponse(error);
  }
}

export const serveActivityExport = (request: Request, signedIn: Seat[]) =>
  serveDownload(request, signedIn, async (callers, query) =>
    exportActivity.output.parse(await invokeOperation(callers, exportActivity, query)),
  );

export const serveTrendsExport = (request: Request, signedIn: Seat[]) =>
  serveDownload(request, signedIn, async (callers, query) =>
    exportTrends.output.parse(await invokeOperation(callers, exportTrends, query)),
  );

export const serveTestReport = (request: Request, signedIn: Seat[], workflowId: string) =>
  serveDownload(request, signedIn, async (callers, query) => {
    const report = getTestReport.output.parse(await invokeOperation(callers, getTestReport, { ...query, workflowId }));
    return { ...report, body: report.content };
  });

export const serveEvidenceFile = (request: Request, signedIn: Seat[], resultId: string, name: string) =>
  serveDownload(request, signedIn, async (callers, query) =>
    getEvidenceFile.output.parse(
      await invokeOperation(callers, getEvidenceFile, { ...query, resultId: Number(resultId), name }),
    ),
  );
