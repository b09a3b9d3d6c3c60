import type { Seat } from "@/lib/access/seat";
import { exportActivity } from "@/lib/operations/admin/export-activity";
import { asRefusal, invokeOperation } from "@/lib/operations/invoke";
import { callersOf, originOf, refusalResponse } from "./http";

/** Serves a token where one is sent, and otherwise the person who is signed in. */
export async function serveActivityExport(request: Request, signedIn: Seat[]): Promise<Response> {
  try {
    const callers =
      signedIn.length > 0 && !request.headers.has("authorization")
        ? signedIn.map((seat) => ({ ...seat, ...originOf(request.headers, "dashboard") }))
        : await callersOf(request, "rest");
    const args = Object.fromEntries(new URL(request.url).searchParams);
    const { body, contentType, fileName } = exportActivity.output.parse(
      await invokeOperation(callers, exportActivity, args),
    );
    return new Response(body, {
      headers: {
        "content-type": contentType,
        "content-disposition": `attachment; filename="${fileName}"`,
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
      },
    });
  } catch (error) {
    const refusal = asRefusal(error);
    return refusalResponse(refusal, { success: false, error: refusal });
  }
}
