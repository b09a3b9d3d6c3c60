// How a page reads once it is in the browser. Server actions go one at a time, and hold up navigation until they end.
import { z } from "zod";
import type { Seat } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import { onlyReads } from "@/lib/operations/invoke";
import { parseInput } from "@/lib/parse-input";
import { answer, invokeAsPerson } from "./answer";
import { jsonResponse, readJson, requireOwnOrigin } from "./http";

const asked = z.object({ name: z.string(), input: z.unknown() });

export async function serveRead(request: Request, seats: Seat[]) {
  const answered = await answer(async () => {
    requireOwnOrigin(request);
    const { name, input } = parseInput(asked, await readJson(request));
    if (!onlyReads(name))
      throw new Refusal("INVALID_INPUT", "name: Expected a tool that only reads.", "Call it at /api/v1/tools.");
    return invokeAsPerson(seats, request.headers, name, input);
  });
  return jsonResponse(answered);
}
