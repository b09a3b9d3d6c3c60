import { isJsonObject } from "@/lib/json";
import { envelopeOf, invoke } from "@/lib/operations/invoke";
import { callersOf, failureResponse, jsonResponse, readJson } from "./http";

/** An operation with an argument named `input` always needs another too, so a lone `input` is the envelope. */
const unwrap = (body: unknown) =>
  isJsonObject(body) && "input" in body && Object.keys(body).length === 1 ? body.input : body;

export async function serveRest(request: Request, toolName: string): Promise<Response> {
  try {
    const seats = await callersOf(request, "rest");
    const body = await readJson(request);
    return jsonResponse({
      success: true,
      toolName,
      ...envelopeOf(toolName),
      result: await invoke(seats, toolName, body === undefined ? {} : unwrap(body)),
    });
  } catch (error) {
    return failureResponse(error, { toolName });
  }
}
