export const INTEGRATION_TYPES = ["slack", "smtp", "postgres", "mcp", "credential"] as const;
export type IntegrationType = (typeof INTEGRATION_TYPES)[number];

export const INTEGRATION_LABELS: Record<IntegrationType, string> = {
  slack: "Slack",
  smtp: "Email (SMTP)",
  postgres: "PostgreSQL",
  mcp: "MCP server",
  credential: "HTTP credential",
};

/** The settings that decide who receives the credential, and what it opens. */
export const ADDRESS_SETTINGS = [
  "url",
  "host",
  "port",
  "tls",
  "caCertificate",
  "user",
  "database",
  "authHeader",
  "hosts",
] as const;
