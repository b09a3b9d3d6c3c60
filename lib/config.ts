import envPaths from "env-paths";
import { z } from "zod";
import { accountSettings, accountVariables, missingAccountVariable } from "./access/accounts/settings";
import { explainIssues } from "./explain-issues";

const KEY = "expected 32 characters or more";
export const secretKeySchema = z.string(KEY).min(32, KEY);

const port = z.coerce.number().int().min(1).max(65535);

const variables = z.object({
  PORT: port.default(3000),
  HOST: z.string().default("127.0.0.1"),
  GREENROOM_URL: z
    .url({ protocol: /^https?$/, error: "expected an address such as https://greenroom.example.com" })
    .optional(),
  GREENROOM_DATA_DIR: z.string().default(envPaths("greenroom", { suffix: "" }).data),
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: "expected postgres://user:password@host:port/database" })
    .optional(),
  GREENROOM_SECRET_KEY: secretKeySchema.optional(),
  GREENROOM_KEY_IS_LOST: z.stringbool().default(false),
  GREENROOM_ALLOW_HOSTS: z.string().default(""),
  GREENROOM_TRUST_PROXY: z.string().optional(),
  GREENROOM_METRICS_PORT: port.optional(),
  GREENROOM_LOG_LEVEL: z.enum(["debug", "info", "warn", "error"]).default("info"),
  GREENROOM_CHROMIUM_PATH: z.string().optional(),
  GREENROOM_PLAYWRIGHT_URL: z
    .url({ protocol: /^wss?$/, error: "expected an address such as ws://browsers.internal:3000/" })
    .optional(),
  GREENROOM_PLAYWRIGHT_PROXY_IP: z.ipv4("expected an IPv4 address of this server").default("127.0.0.1"),
  ...accountVariables,
});

/** A fault in how Greenroom was started. The command prints its message, without a stack. */
export class SetupError extends Error {}

export function readConfig(env: Record<string, string | undefined>) {
  const set = Object.entries(env).filter(([, value]) => value !== "");
  const parsed = variables.safeParse(Object.fromEntries(set));
  if (!parsed.success) throw new SetupError(explainIssues(parsed.error));
  const { PORT, HOST, DATABASE_URL, GREENROOM_SECRET_KEY, ...rest } = parsed.data;
  if (DATABASE_URL && !GREENROOM_SECRET_KEY) {
    throw new SetupError("DATABASE_URL needs GREENROOM_SECRET_KEY: 32 characters or more, the same on every server.");
  }
  const missing = missingAccountVariable(rest);
  if (missing) throw new SetupError(missing);
  const ownHost = ["0.0.0.0", "::"].includes(HOST) ? "localhost" : HOST.includes(":") ? `[${HOST}]` : HOST;
  return {
    port: PORT,
    host: HOST,
    origin: new URL(rest.GREENROOM_URL ?? `http://${ownHost}:${PORT}`).origin,
    dataDir: rest.GREENROOM_DATA_DIR,
    databaseUrl: DATABASE_URL,
    secretKey: GREENROOM_SECRET_KEY,
    keyIsLost: rest.GREENROOM_KEY_IS_LOST,
    trustProxy: rest.GREENROOM_TRUST_PROXY,
    metricsPort: rest.GREENROOM_METRICS_PORT,
    logLevel: rest.GREENROOM_LOG_LEVEL,
    chromiumPath: rest.GREENROOM_CHROMIUM_PATH,
    playwrightUrl: rest.GREENROOM_PLAYWRIGHT_URL,
    playwrightProxyIp: rest.GREENROOM_PLAYWRIGHT_PROXY_IP,
    ...accountSettings(rest),
    allowHosts: rest.GREENROOM_ALLOW_HOSTS.split(",")
      .map((host) => host.trim())
      .filter(Boolean),
  };
}

export type Config = ReturnType<typeof readConfig>;

let current: Config | undefined;

export const config = () => (current ??= readConfig(process.env));

/** A link for people. It is built on the public origin, never on a request's Host header. */
export const linkTo = (path: string) => config().origin + path;
