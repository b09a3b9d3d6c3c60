import { config, linkTo } from "@/lib/config";

export const MCP_PATH = "/api/mcp";

export const GRANT_TYPES = ["authorization_code", "refresh_token"];

export const AUTH_METHODS = ["none", "client_secret_basic", "client_secret_post"] as const;

/** RFC 9728. `path` is empty for the API as a whole. */
export const resourceMetadata = (path: string) => ({
  resource: linkTo(path),
  resource_name: "Greenroom",
  authorization_servers: [config().origin],
  bearer_methods_supported: ["header"],
});

/** RFC 8414. It lists no scopes: the person chooses the level, and an admin can change it later. */
export const serverMetadata = () => ({
  issuer: config().origin,
  authorization_endpoint: linkTo("/oauth/authorize"),
  token_endpoint: linkTo("/api/oauth/token"),
  registration_endpoint: linkTo("/api/oauth/register"),
  revocation_endpoint: linkTo("/api/oauth/revoke"),
  response_types_supported: ["code"],
  response_modes_supported: ["query"],
  grant_types_supported: GRANT_TYPES,
  code_challenge_methods_supported: ["S256"],
  token_endpoint_auth_methods_supported: AUTH_METHODS,
  revocation_endpoint_auth_methods_supported: AUTH_METHODS,
  client_id_metadata_document_supported: true,
  authorization_response_iss_parameter_supported: true,
});

/** Why no token can be issued for a resource indicator (RFC 8707). A query, such as ?toolsets=, names the same resource. */
export function resourceProblem(resources: string[]) {
  const isOurs = (url: URL | null) =>
    url?.origin === config().origin && !url.hash && ["", MCP_PATH].includes(url.pathname.replace(/\/$/, ""));
  if (resources.every((resource) => isOurs(URL.parse(resource)))) return undefined;
  return `This server issues tokens only for the resource ${linkTo(MCP_PATH)}. Give the client exactly that address.`;
}
