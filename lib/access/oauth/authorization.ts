// The request that a client sends a person's browser with, and the answers that go back.
import { systemDb, type Transaction } from "@/db/client";
import { oauthVouchers } from "@/db/schema/oauth";
import { config } from "@/lib/config";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { grantableIn } from "../grants";
import type { Seat } from "../seat";
import { hashToken, randomToken } from "../tokens";
import { clientFromDocument, isDocumentId } from "./client-documents";
import { findClient, keepClient, secondsFromNow } from "./clients";
import { resourceProblem } from "./metadata";
import { destinationOf, isRegistered } from "./redirects";

export const badRequest = (message: string) =>
  new Refusal("INVALID_INPUT", message, "Remove Greenroom from the client, add it again, and sign in from there.");

export const repeatedParameter = (params: URLSearchParams) =>
  [...new Set(params.keys())].find((name) => name !== "resource" && params.getAll(name).length > 1);

function problemWith(params: URLSearchParams) {
  const problem = (error: string, description: string) => ({ error, error_description: description });
  if (params.get("response_type") !== "code")
    return problem("unsupported_response_type", "The response_type must be code.");
  if (params.get("code_challenge_method") !== "S256" || !/^[\w-]{43}$/.test(params.get("code_challenge") ?? ""))
    return problem("invalid_request", "PKCE is required: send a code_challenge, with code_challenge_method S256.");
  const wrongResource = resourceProblem(params.getAll("resource"));
  return wrongResource ? problem("invalid_target", wrongResource) : undefined;
}

/** Refuses unless the client is known and the redirect address is its own, so `answer` leads only to a checked address. */
export async function readAuthorization(query: string, userId: string) {
  const params = new URLSearchParams(query);
  if (repeatedParameter(params)) throw badRequest("This link gives one of its parameters twice.");
  const clientId = params.get("client_id") ?? "";
  if (!/^[!-~]+$/.test(clientId) || clientId.length > LIMITS.oauthAddressChars)
    throw badRequest("This link has no valid client_id.");
  const client = await (isDocumentId(clientId)
    ? clientFromDocument(clientId, userId)
    : findClient(systemDb(), clientId));
  if (!client) throw badRequest("This client is not registered here, or its registration has expired.");

  const named = params.get("redirect_uri") || null;
  const redirectUri = named ?? (client.redirectUris.length === 1 ? client.redirectUris[0] : undefined);
  if (!redirectUri || !isRegistered(client.redirectUris, redirectUri))
    throw badRequest("This link would return to an address that the client has not registered.");

  function answer(fields: Record<string, string>) {
    const url = new URL(redirectUri as string);
    const state = params.get("state");
    const all = { ...fields, ...(state !== null && { state }), iss: config().origin };
    for (const [name, value] of Object.entries(all)) url.searchParams.set(name, value);
    return url.href;
  }

  /** Resolves to the address that hands the code to the client. */
  const issueCode = async (tx: Transaction, grantId: string) => {
    const code = randomToken("gra");
    await keepClient(tx, client);
    await tx.insert(oauthVouchers).values({
      hash: hashToken(code),
      type: "code",
      grantId,
      clientId,
      redirectUri: named,
      codeChallenge: params.get("code_challenge"),
      expiresAt: secondsFromNow(LIMITS.oauthCodeSeconds),
    });
    return answer({ code });
  };

  return { client, destination: destinationOf(redirectUri), problem: problemWith(params), answer, issueCode };
}

/**
 * What the consent page shows. Anyone can register a client, so even a fault goes back only when the person chooses:
 * otherwise this page would send people to any site.
 */
export async function describeAuthorization(query: string, seats: Seat[]) {
  if (!seats[0]) throw new Refusal("UNAUTHENTICATED", "You are signed out.", "Sign in again.");
  const { client, destination, problem, answer } = await readAuthorization(query, seats[0].user.id);
  return {
    client: { name: client.name, publisher: isDocumentId(client.id) ? new URL(client.id).host : null },
    destination,
    problem: problem?.error_description ?? null,
    cancelUrl: answer(problem ?? { error: "access_denied", error_description: "The person declined." }),
    email: seats[0].user.email,
    workspaces: grantableIn(seats),
  };
}

export type Consent = Awaited<ReturnType<typeof describeAuthorization>>;
