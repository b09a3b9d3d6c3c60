import { validateHeaderName, validateHeaderValue } from "node:http";
import { unescape } from "node:querystring";
import { StepFailure } from "@/lib/engine/failure";
import { isJsonObject, type Json } from "@/lib/json";

export interface HttpParams {
  method: string;
  url: string;
  headers?: Record<string, string>;
  query?: Record<string, string | string[]>;
  body?: Json;
  /** For a test of the answer itself: no status is a failure, and the output says how long it took. */
  inspect?: { followRedirects: boolean };
}

export interface HttpRequest {
  method: string;
  url: URL;
  /** By lower-case name. */
  headers: Map<string, string>;
  body?: string;
}

const DEFAULT_HEADERS = Object.entries({ "user-agent": "Greenroom", accept: "*/*", "accept-encoding": "gzip, br" });

/** These frame the message or steer the connection. Another Host could also take a secret to another site. */
const RESERVED_HEADERS = new Set([
  "host",
  "content-length",
  "transfer-encoding",
  "connection",
  "keep-alive",
  "upgrade",
  "expect",
]);

const invalid = (message: string) => new StepFailure("INVALID_PARAMS", message);

export const isHttpUrl = (url: URL | null): url is URL => url?.protocol === "http:" || url?.protocol === "https:";

export function parseHttpUrl(text: string): URL {
  const url = URL.parse(text);
  if (!isHttpUrl(url)) throw invalid("The URL must be a whole address that starts with http:// or https://.");
  return url;
}

function checkHeader(name: string, value: string) {
  try {
    validateHeaderName(name);
  } catch {
    throw invalid("A header's name may hold only letters, digits and marks such as - and _.");
  }
  try {
    validateHeaderValue(name, value);
  } catch {
    throw invalid(
      `The value of the header "${name}" holds a line break or another character that HTTP does not allow.`,
    );
  }
  if (RESERVED_HEADERS.has(name.toLowerCase())) throw invalid(`Greenroom sets the header "${name}" itself. Remove it.`);
}

/** A list repeats its name, and an object's fields go as `name[field]`. */
function pairsOf(name: string, value: Json): [string, string][] {
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => pairsOf(item && typeof item === "object" ? `${name}[${index}]` : name, item));
  }
  if (isJsonObject(value)) return Object.entries(value).flatMap(([key, item]) => pairsOf(`${name}[${key}]`, item));
  return [[name, String(value ?? "")]];
}

const encodeFields = (fields: Record<string, Json>) =>
  new URLSearchParams(Object.entries(fields).flatMap(([name, value]) => pairsOf(name, value))).toString();

function encodeBody(body: Json, contentType = ""): string {
  if (typeof body === "string") return body;
  if (/^\s*multipart\//i.test(contentType)) throw invalid("A multipart body must be given as text.");
  if (!/^\s*application\/x-www-form-urlencoded\b/i.test(contentType)) return JSON.stringify(body);
  if (!isJsonObject(body)) throw invalid("A form's body must be an object of fields, or text.");
  return encodeFields(body);
}

export function buildRequest(params: HttpParams): HttpRequest {
  const method = params.method.toUpperCase();
  if (!/^[A-Z-]+$/.test(method) || method === "CONNECT") throw invalid("The method must be one such as GET or POST.");

  const url = parseHttpUrl(params.url);
  // Appended as text, since searchParams would encode the URL's own query anew and could break its signature.
  const query = encodeFields(params.query ?? {}).replaceAll("+", "%20");
  if (query) url.search += url.search ? `&${query}` : query;

  const headers = new Map(DEFAULT_HEADERS);
  if (url.username || url.password) {
    headers.set(
      "authorization",
      `Basic ${Buffer.from(unescape(`${url.username}:${url.password}`)).toString("base64")}`,
    );
  }
  for (const [name, value] of Object.entries(params.headers ?? {})) {
    checkHeader(name, value);
    headers.set(name.toLowerCase(), value);
  }

  if (params.body === undefined || params.body === null) return { method, url, headers };
  if (!headers.has("content-type")) {
    headers.set("content-type", typeof params.body === "string" ? "text/plain; charset=utf-8" : "application/json");
  }
  return { method, url, headers, body: encodeBody(params.body, headers.get("content-type")) };
}
