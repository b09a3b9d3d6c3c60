// An HTTP request as a Webhook trigger's data.
import { MIMEType } from "node:util";
import { decoderFor } from "@/lib/charsets";
import { Refusal } from "@/lib/errors";
import type { Json, JsonObject } from "@/lib/json";
import { parseJson, requireShallow } from "@/lib/parse-input";

export interface Delivery {
  token: string;
  method: string;
  query: string;
  /** By lower-case name. */
  headers: Record<string, string | string[] | undefined>;
  address: string | null;
  /** Reads it once. It rejects with a Refusal past the limit of size. */
  body(): Promise<Buffer>;
}

export const headerOf = ({ headers }: Delivery, name: string) =>
  Object.hasOwn(headers, name.toLowerCase()) ? String(headers[name.toLowerCase()]) : "";

const CREDENTIAL =
  /auth|cookie|token|secret|passw|signature|hmac|session|credential|jwt|assertion|(?<!idempotency-)key$/;

/** A proxy may copy the address, which is a credential too, into a header of any name. */
function headersToKeep({ headers, token }: Delivery, signatureHeader = "") {
  const kept = Object.entries(headers).map(([name, value]) => {
    const hidden = CREDENTIAL.test(name) || name === signatureHeader.toLowerCase() || String(value).includes(token);
    return [name, hidden ? "[hidden]" : String(value)];
  });
  return Object.fromEntries(kept) as JsonObject;
}

/** A name that is repeated gives a list. */
function fieldsOf(entries: Iterable<readonly [string, Json]>): JsonObject {
  const byName = new Map<string, Json[]>();
  for (const [name, value] of entries) if (!byName.get(name)?.push(value)) byName.set(name, [value]);
  return Object.fromEntries([...byName].map(([name, all]) => [name, all.length > 1 ? all : (all[0] ?? null)]));
}

const unreadable = (what: string, hint: string) => new Refusal("INVALID_INPUT", `The request body is ${what}.`, hint);

async function multipartOf(bytes: Buffer, type: MIMEType) {
  const form = await new Response(new Uint8Array(bytes), { headers: { "content-type": String(type) } })
    .formData()
    .catch(() => {
      throw unreadable("not the multipart form that its Content-Type names", "Check the boundary.");
    });
  const parts = [...form].map(async ([name, part]): Promise<[string, Json]> => {
    if (typeof part === "string") return [name, part];
    return [
      name,
      { filename: part.name, type: part.type, base64: Buffer.from(await part.arrayBuffer()).toString("base64") },
    ];
  });
  return fieldsOf(await Promise.all(parts));
}

const FORM = "application/x-www-form-urlencoded";

function typeOf(delivery: Delivery) {
  try {
    return new MIMEType(headerOf(delivery, "content-type") || "text/plain");
  } catch {
    throw unreadable("of a Content-Type that cannot be read", "Send one such as application/json.");
  }
}

async function textOf(bytes: Buffer, type: MIMEType) {
  const charset = type.params.get("charset") ?? "UTF-8";
  try {
    return (await decoderFor(charset, { fatal: true })).decode(bytes);
  } catch {
    throw unreadable(
      `not ${charset.slice(0, 40)} text`,
      "Name its charset in Content-Type, or send a file in a multipart form.",
    );
  }
}

async function bodyOf(delivery: Delivery, bytes: Buffer): Promise<Json> {
  if (bytes.length === 0) return null;
  if (!/^(identity)?$/i.test(headerOf(delivery, "content-encoding")))
    throw unreadable("compressed", "Send it without a Content-Encoding.");
  const type = typeOf(delivery);
  if (type.essence === "multipart/form-data") return multipartOf(bytes, type);
  const text = await textOf(bytes, type);
  // `curl -d` calls JSON a form, and no real form starts with a bare brace.
  const isJson = /(^|\+)json$/.test(type.subtype) || (type.essence === FORM && /^\s*[{[]/.test(text));
  if (!isJson) return type.essence === FORM ? fieldsOf(new URLSearchParams(text)) : text;
  const body = parseJson(text, "The request body") as Json;
  requireShallow(body, "The request body");
  return body;
}

export const eventOf = async (delivery: Delivery, bytes: Buffer, signatureHeader?: string): Promise<JsonObject> => ({
  body: await bodyOf(delivery, bytes),
  headers: headersToKeep(delivery, signatureHeader),
  query: fieldsOf(new URLSearchParams(delivery.query)),
  method: delivery.method,
});
