// A client may use, as its ID, the https address of a document that describes it.
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { systemDb } from "@/db/client";
import { createGuardedFetch, networkFailure } from "@/lib/effects/outbound";
import { Refusal } from "@/lib/errors";
import { explainIssues, parsePlainly } from "@/lib/explain-issues";
import { LIMITS } from "@/lib/limits";
import { parseJson } from "@/lib/parse-input";
import { throttle } from "../throttle";
import { type Client, clientMetadata } from "./clients";

export const isDocumentId = (clientId: string) => /^https?:/i.test(clientId);

const unusable = (reason: string) =>
  new Refusal(
    "INVALID_INPUT",
    `The client's metadata document cannot be used. ${reason}`,
    "Try again, or connect this client with a token instead.",
  );

const document = clientMetadata
  .extend({
    client_id: z.string(),
    token_endpoint_auth_method: z.string().default("none"),
    token_endpoint_auth_methods_supported: z.array(z.string()).default([]),
  })
  .refine((said) => [said.token_endpoint_auth_method, ...said.token_endpoint_auth_methods_supported].includes("none"), {
    path: ["token_endpoint_auth_method"],
    error: 'Expected "none"',
  });

const fetchCapped = createGuardedFetch(LIMITS.oauthBodyBytes);

async function download(url: URL) {
  const signal = AbortSignal.timeout(LIMITS.oauthDocumentSeconds * 1000);
  try {
    const response = await fetchCapped(url, { headers: { accept: "application/json" }, redirect: "manual", signal });
    return { status: response.status, text: await response.text() };
  } catch (error) {
    throw unusable(
      signal.aborted
        ? `${url.host} did not answer within ${LIMITS.oauthDocumentSeconds} seconds.`
        : networkFailure(error, url.host).message,
    );
  }
}

const recent = new LRUCache<string, Client>({ max: 200, ttl: 5 * 60_000 });

/** Only a signed-in person can make the server fetch one. */
export async function clientFromDocument(id: string, userId: string): Promise<Client> {
  const known = recent.get(id);
  if (known) return known;
  const url = URL.parse(id);
  if (url?.protocol !== "https:" || url.pathname === "/" || id !== url.origin + url.pathname + url.search)
    throw unusable("Its address must be plain https with a path, and no password, fragment or dot segment.");
  await throttle(systemDb(), "client look-ups", userId, LIMITS.oauthRegistrationsPerMinute);
  const { status, text } = await download(url);
  if (status !== 200) throw unusable(`${url.host} answered with the status ${status}.`);
  const { data, error } = parsePlainly(document, parseJson(text, "The client's metadata document"));
  if (error) throw unusable(explainIssues(error));
  if (data.client_id !== id) throw unusable("Its client_id is not its own address.");
  const client = { id, name: data.client_name, redirectUris: data.redirect_uris };
  recent.set(id, client);
  return client;
}
