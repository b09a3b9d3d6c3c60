import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { type Dispatcher, parseMIMEType } from "undici";
import { decoderFor } from "@/lib/charsets";
import { StepFailure } from "@/lib/engine/failure";
import { type Json, nestsDeeperThan, parseKeepingIds } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { responseTooLarge } from "./failures";

export type ResponseHeaders = Record<string, string>;

const INFLATERS = new Map<string, (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>>([
  ["gzip", promisify(unzip)],
  ["x-gzip", promisify(unzip)],
  ["deflate", promisify(unzip)],
  ["br", promisify(brotliDecompress)],
]);

/** By lower-case name, with the values of a repeated header joined. */
export const headersOf = ({ headers }: Dispatcher.ResponseData): ResponseHeaders =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value].flat().join(", ")]));

function mediaTypeOf(headers: ResponseHeaders) {
  const type = parseMIMEType(headers["content-type"] ?? "");
  return type === "failure" ? undefined : type;
}

async function inflate(bytes: Buffer, coding: string, host: string): Promise<Buffer> {
  const inflater = INFLATERS.get(coding);
  if (!inflater)
    throw new StepFailure("HTTP_ERROR", `${host} compressed its response in a way other than gzip, deflate or br.`);
  return inflater(bytes, { maxOutputLength: LIMITS.responseBodyBytes }).catch((error: unknown) => {
    if (error instanceof RangeError) throw responseTooLarge(host, LIMITS.responseBodyBytes);
    throw new StepFailure("HTTP_ERROR", `The response from ${host} is not valid ${coding} data.`);
  });
}

export async function readText(body: AsyncIterable<Buffer>, headers: ResponseHeaders, host: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > LIMITS.responseBodyBytes) throw responseTooLarge(host, LIMITS.responseBodyBytes);
    chunks.push(chunk);
  }
  if (size === 0) return "";
  const coding = headers["content-encoding"]?.toLowerCase() || "identity";
  const bytes = coding === "identity" ? Buffer.concat(chunks) : await inflate(Buffer.concat(chunks), coding, host);
  const decoder = await decoderFor(mediaTypeOf(headers)?.parameters.get("charset")).catch(() => decoderFor());
  return decoder.decode(bytes);
}

/** JSON where the response says that it is and it parses, and otherwise the text. */
export function parseBody(text: string, headers: ResponseHeaders, host: string): Json {
  if (!/(^|\+)json$/.test(mediaTypeOf(headers)?.subtype ?? "")) return text;
  let body: Json;
  try {
    body = parseKeepingIds(text);
  } catch {
    return text;
  }
  if (nestsDeeperThan(body, LIMITS.jsonDepth)) {
    throw new StepFailure(
      "LIMIT_EXCEEDED",
      `The response from ${host} nests more than ${LIMITS.jsonDepth} levels deep.`,
    );
  }
  return body;
}

/** Retry-After holds either seconds or a date. */
export function retryAfterMs({ "retry-after": value = "" }: ResponseHeaders): number | undefined {
  const ms = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isFinite(ms) ? Math.max(0, ms) : undefined;
}
