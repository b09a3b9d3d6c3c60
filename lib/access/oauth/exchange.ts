// The token and revocation endpoints: the library checks each request, against this model of our tables.
import OAuth2Server from "@node-oauth/oauth2-server";
import { and, eq } from "drizzle-orm";
import { systemDb, type Transaction } from "@/db/client";
import { connections, tokens } from "@/db/schema/connections";
import { oauthVouchers } from "@/db/schema/oauth";
import { takeTurn } from "@/db/workspace";
import { LIMITS } from "@/lib/limits";
import type { Origin } from "../seat";
import { hashToken, randomToken } from "../tokens";
import { repeatedParameter } from "./authorization";
import { type Client, findClient, keepClient } from "./clients";
import { endGrant } from "./end-grant";
import { OAuthError, oauthError } from "./errors";
import { GRANT_TYPES, resourceProblem } from "./metadata";
import { claimVoucher, spendVoucher, type Voucher } from "./vouchers";

/** The library's "user", which it only hands back to the model. */
type Claim = { grantId: string; successor: string };

function modelFor(tx: Transaction, origin: Origin) {
  let clientId = "";

  async function find(type: Voucher["type"], value: string) {
    const voucher = await claimVoucher(tx, { type, value, clientId }, origin);
    return voucher && { ...voucher, refreshTokenExpiresAt: voucher.expiresAt, client: { id: clientId }, user: voucher };
  }
  const spend = (voucher: Voucher) => spendVoucher(tx, voucher);

  return {
    async getClient(id: string, secret?: string) {
      const client = await findClient(tx, id);
      if (!client || (client.secretHash && client.secretHash !== hashToken(secret ?? ""))) return undefined;
      clientId = id;
      return { ...client, grants: GRANT_TYPES };
    },
    getAuthorizationCode: (code: string) => find("code", code),
    revokeAuthorizationCode: spend,
    getRefreshToken: (token: string) => find("refresh", token),
    revokeToken: spend,
    generateAccessToken: () => randomToken("gro"),
    generateRefreshToken: (_client: Client, { successor }: Claim) => successor,
    async saveToken(token: Required<OAuth2Server.Token>, client: Client, user: Claim) {
      const { grantId } = user;
      await tx.insert(tokens).values({
        hash: hashToken(token.accessToken),
        grantId,
        expiresAt: token.accessTokenExpiresAt,
      });
      await tx
        .insert(oauthVouchers)
        .values({
          hash: hashToken(token.refreshToken),
          type: "refresh",
          grantId,
          clientId: client.id,
          expiresAt: token.refreshTokenExpiresAt,
        })
        .onConflictDoNothing();
      await keepClient(tx, client);
      return { ...token, client, user };
    },
  };
}

export async function exchangeForTokens(form: URLSearchParams, headers: Headers, origin: Origin) {
  if (repeatedParameter(form)) throw oauthError("invalid_request", "A parameter is given twice.");
  if (!form.get("grant_type")) throw oauthError("invalid_request", "Missing parameter: `grant_type`");
  const wrongResource = resourceProblem(form.getAll("resource"));
  if (wrongResource) throw oauthError("invalid_target", wrongResource);
  // Greenroom has no scopes, and the library would refuse a refresh that names one.
  const { scope: _scope, ...body } = Object.fromEntries(form);
  const request = new OAuth2Server.Request({ method: "POST", headers: Object.fromEntries(headers), query: {}, body });
  const response = new OAuth2Server.Response();

  // A refusal commits, since it may have spent a code or ended a grant. A fault of ours undoes all, so a retry is safe.
  const refusal = await systemDb().transaction(async (tx) => {
    // The library's types also ask for the methods of the two endpoints that it does not serve here.
    const model = modelFor(tx, origin) as unknown as OAuth2Server.RefreshTokenModel;
    try {
      await new OAuth2Server({ model }).token(request, response, {
        accessTokenLifetime: LIMITS.oauthAccessSeconds,
        refreshTokenLifetime: LIMITS.oauthRefreshSeconds,
        requirePKCE: true,
        // `getClient` asks for a secret from each client that has one.
        requireClientAuthentication: { [body.grant_type ?? ""]: false },
      });
      return undefined;
    } catch (error) {
      if (!(error instanceof OAuthError)) throw error;
      if (error.code >= 500) throw error.inner ?? error;
      return error;
    }
  });
  if (refusal) throw refusal;
  return response.body as unknown;
}

/** RFC 7009. Holding either of a grant's tokens is proof enough to end it, and an unknown token is no error. */
export async function revokeByToken(token: string | null, origin: Origin) {
  if (!token) throw oauthError("invalid_request", "Missing parameter: `token`");
  const hash = hashToken(token);
  await systemDb().transaction(async (tx) => {
    const [found] = await tx
      .select({ grantId: oauthVouchers.grantId })
      .from(oauthVouchers)
      .where(eq(oauthVouchers.hash, hash))
      .union(
        tx
          .select({ grantId: tokens.grantId })
          .from(tokens)
          .innerJoin(connections, eq(connections.grantId, tokens.grantId))
          .where(and(eq(tokens.hash, hash), eq(connections.kind, "oauth"))),
      );
    if (!found) return;
    await takeTurn(tx, found.grantId);
    await endGrant(tx, found.grantId, "surrendered", origin);
  });
}
