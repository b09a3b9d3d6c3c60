import { OAuth2Server } from "oauth2-mock-server";

/** A loopback OpenID Connect provider, which vouches at once for whoever `vouchFor` last named. */
export async function startIdentityProvider() {
  const server = new OAuth2Server();
  await server.issuer.keys.generate("RS256");
  await server.start(0, "127.0.0.1");
  server.issuer.url = `http://127.0.0.1:${server.address().port}`;
  let claims;
  server.service.on("beforeTokenSigning", ({ payload }) => (payload.sub = claims.sub));
  server.service.on("beforeUserinfo", (response) => (response.body = claims));
  return {
    service: server.service,
    env: {
      GREENROOM_OIDC_ISSUER: server.issuer.url,
      GREENROOM_OIDC_CLIENT_ID: "greenroom",
      GREENROOM_OIDC_CLIENT_SECRET: "a-client-secret-for-tests",
      GREENROOM_OIDC_NAME: "Sample ID",
    },
    vouchFor: (email, more = {}) => (claims = { sub: `subject of ${email}`, email, email_verified: true, ...more }),
    close: () => server.stop(),
  };
}
