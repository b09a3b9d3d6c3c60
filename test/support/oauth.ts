// An OAuth client's requests, made by hand so that a test can vary each part.
import { hash, randomBytes } from "node:crypto";

export const CALLBACK = "https://client.example/callback";

const reply = async (response) => ({ status: response.status, ...(await response.json()) });

const form = (fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

export function oauthAt(url) {
  const post = (endpoint, body, headers?) =>
    fetch(`${url}/api/oauth/${endpoint}`, { method: "POST", body, headers }).then(reply);
  const token = (fields, headers?) => post("token", form(fields), headers);
  return {
    token,
    revoke: (value) => post("revoke", form({ token: value })),
    refresh: (client_id, refresh_token, more = {}) =>
      token({ grant_type: "refresh_token", client_id, refresh_token, ...more }),
    register: (metadata = {}, headers?) =>
      post(
        "register",
        JSON.stringify({ client_name: "Sample client", redirect_uris: [CALLBACK], ...metadata }),
        headers,
      ),

    /** The consent page's address, and the call that trades its code for tokens. */
    start(client_id, params = {}) {
      const code_verifier = randomBytes(32).toString("base64url");
      const shared = { client_id, redirect_uri: CALLBACK, resource: `${url}/api/mcp` };
      const pkce = { code_challenge: hash("sha256", code_verifier, "base64url"), code_challenge_method: "S256" };
      const query = { ...shared, ...pkce, response_type: "code", state: "a b&c", ...params };
      const redeem = (code, more = {}, headers?) =>
        token(
          {
            ...shared,
            redirect_uri: query.redirect_uri,
            grant_type: "authorization_code",
            code,
            code_verifier,
            ...more,
          },
          headers,
        );
      return { link: `${url}/oauth/authorize?${form(query)}`, redeem };
    },
  };
}
