import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { LIMITS } from "@/lib/limits";
import { startGreenroom } from "../../support/greenroom";
import { oauthAt } from "../../support/oauth";

let greenroom, oauth;
beforeAll(async () => {
  const seed = (db) =>
    db.execute(sql`insert into oauth_clients (id, name, redirect_uris, approved, expires_at)
      select 'sample-' || n, 'Sample client', '{}', n = 0, now() + make_interval(secs => 3600 + n)
      from generate_series(0, ${LIMITS.oauthUnapprovedClients}::int) n`);
  greenroom = await startGreenroom({ seed, env: { GREENROOM_TRUST_PROXY: "loopback" } });
  oauth = oauthAt(greenroom.url);
});
afterAll(() => greenroom.stop());

const json = async (url) => (await fetch(url)).json();

test("a 401 from either door leads to the metadata of its resource, and that to the server's", async () => {
  const { url } = greenroom;
  for (const [path, resource] of [
    ["/api/mcp", `${url}/api/mcp`],
    ["/api/v1/tools/list_teams", url],
  ]) {
    const challenge = (await fetch(url + path, { method: "POST" })).headers.get("www-authenticate");
    const metadata = await json(challenge.match(/resource_metadata="(.+?)"/)[1]);
    expect(metadata).toMatchObject({ resource, authorization_servers: [url] });
  }
  for (const path of ["", "/api/mcp"]) {
    expect(await json(`${url}/.well-known/oauth-authorization-server${path}`)).toMatchObject({
      issuer: url,
      code_challenge_methods_supported: ["S256"],
      client_id_metadata_document_supported: true,
      authorization_response_iss_parameter_supported: true,
    });
  }
  expect((await fetch(`${url}/.well-known/openid-configuration`)).status).toBe(404);
});

test("only OAuth's endpoints answer other origins", async () => {
  const allowed = async (method, path) => {
    const response = await fetch(greenroom.url + path, { method, headers: { origin: "https://client.example" } });
    return response.headers.get("access-control-allow-origin");
  };
  for (const method of ["OPTIONS", "POST"]) {
    for (const name of ["register", "token", "revoke"]) expect(await allowed(method, `/api/oauth/${name}`)).toBe("*");
    for (const path of ["/api/mcp", "/api/v1/tools/list_teams"]) expect(await allowed(method, path)).toBeNull();
  }
  expect(await allowed("GET", "/.well-known/oauth-protected-resource")).toBe("*");
});

test("past the limit, the oldest client that nobody approved makes way", async () => {
  await oauth.register();
  const errors = await Promise.all([0, 1, 2].map(async (n) => (await oauth.refresh(`sample-${n}`, "a")).error));
  expect(errors).toEqual(["invalid_grant", "invalid_client", "invalid_grant"]);
});

test("a client is public unless it asks for a secret", async () => {
  const client = await oauth.register({ client_name: "Sample\u202e client", logo_uri: "https://client.example/a.png" });
  expect(client).toMatchObject({ status: 201, client_name: "Sample client", token_endpoint_auth_method: "none" });
  expect(client).not.toHaveProperty("client_secret");
  expect(await oauth.register({ token_endpoint_auth_method: "client_secret_post" })).toHaveProperty("client_secret");
});

test.each([
  [{ redirect_uris: ["javascript://a/"] }, 400, "invalid_redirect_uri"],
  [{ redirect_uris: [] }, 400, "invalid_redirect_uri"],
  [{ redirect_uris: Array(21).fill("https://client.example/") }, 400, "invalid_redirect_uri"],
  [{ client_name: "a\u0000b" }, 400, "invalid_client_metadata"],
  [{ token_endpoint_auth_method: "private_key_jwt" }, 400, "invalid_client_metadata"],
  [{ padding: "a".repeat(20_000) }, 413, "invalid_request"],
])("bad registration %# is refused", async (metadata, status, error) => {
  expect(await oauth.register(metadata)).toMatchObject({ status, error });
});

test("registrations are limited for each network", async () => {
  const from = (address) => oauth.register({}, { "x-forwarded-for": address });
  const answers = await Promise.all(Array.from({ length: 35 }, (_, index) => from(`2001:db8::${index}`)));
  expect(answers.filter(({ status }) => status === 201)).toHaveLength(30);
  expect(answers.filter(({ status }) => status === 429)).toHaveLength(5);
  expect(await from("2001:db8:0:1::1")).toMatchObject({ status: 201 });
});

test("the token endpoint names what is wrong", async () => {
  const { client_id } = await oauth.register();
  for (const [fields, error] of [
    [{ client_id }, "invalid_request"],
    [{ client_id, grant_type: "client_credentials" }, "unauthorized_client"],
    [{ client_id, grant_type: "toString" }, "unsupported_grant_type"],
    [{ client_id, grant_type: "refresh_token", refresh_token: "unknown" }, "invalid_grant"],
    [{ client_id, grant_type: "refresh_token", resource: "https://other.example/api/mcp" }, "invalid_target"],
    [{ client_id: "unknown", grant_type: "refresh_token", refresh_token: "a" }, "invalid_client"],
    [{ client_id: "a\u0000", grant_type: "refresh_token", refresh_token: "a" }, "invalid_request"],
  ])
    expect(await oauth.token(fields), JSON.stringify(fields)).toMatchObject({ status: 400, error });
});
