import type { Seat } from "@/lib/access/seat";
import { LIMITS } from "@/lib/limits";
import { uploadResults } from "@/lib/operations/insights/upload-results";
import { invokeOperation } from "@/lib/operations/invoke";
import { callersOrSignedIn, failureResponse, jsonResponse, readBytes } from "./http";

export async function serveUpload(request: Request, signedIn: Seat[]): Promise<Response> {
  try {
    const callers = await callersOrSignedIn(request, signedIn, LIMITS.uploadBytes);
    // A CI script's variable that is not set arrives as an empty parameter.
    const query = [...new URL(request.url).searchParams].filter(([, value]) => value !== "");
    const body = () => readBytes(request, LIMITS.uploadBytes);
    const result = await invokeOperation(callers, uploadResults, { ...Object.fromEntries(query), body });
    return jsonResponse({ success: true, result });
  } catch (error) {
    return failureResponse(error);
  }
}
