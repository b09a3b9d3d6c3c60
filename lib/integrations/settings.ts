// What each type of integration keeps beside its credential. Nothing here is secret.
import { z } from "zod";
import { parseHostEntry } from "@/lib/effects/outbound/host-list";
import type { JsonObject } from "@/lib/json";
import { secretHosts } from "@/lib/secrets/fields";
import type { IntegrationType } from "./types";

const line = z
  .string()
  .trim()
  .min(1, "Required")
  .max(200)
  .regex(/^\P{Cc}*$/u, "Expected one line of text");

function isHost(text: string) {
  const entry = parseHostEntry(text);
  return entry !== undefined && entry.port === undefined;
}

function isPlainUrl(text: string) {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}

/** Every setting of any type, as set_integration takes them. */
export const SETTINGS = {
  url: z
    .string()
    .trim()
    .max(2000)
    .refine(isPlainUrl, "Expected an address that starts with https:// or http://, with no password in it")
    .describe("mcp: the server's Streamable HTTP address. slack: the Web API's, by default https://slack.com/api."),
  host: line.refine(isHost, "Expected a host name or an IP address, with no port").describe("smtp, postgres."),
  port: z.int().min(1).max(65535).describe("smtp: by default 587, or 465 with implicit TLS. postgres: 5432."),
  tls: z
    .enum(["required", "implicit", "none"])
    .describe(
      "required (the default; STARTTLS for smtp), implicit (smtp only), or none, which sends all in the clear.",
    ),
  caCertificate: z
    .string()
    .trim()
    .max(256 * 1024)
    .regex(/^-----BEGIN CERTIFICATE-----/, "Expected a certificate in PEM form")
    .refine((pem) => !pem.includes("PRIVATE KEY"), "Leave the private key out")
    .describe("smtp, postgres: the authority to trust in place of the public ones, in PEM form."),
  user: line.describe("postgres; smtp, where the server asks for a login."),
  database: line.describe("postgres."),
  readOnly: z.boolean().describe("postgres: this login cannot change anything, so its queries really run in preview."),
  from: z.email("Expected an email address").max(254).describe("smtp: the sender's address."),
  fromName: line.describe("smtp: the sender's name."),
  authHeader: z
    .string()
    .regex(/^[A-Za-z][\w-]{0,63}$/, "Expected a header's name, such as X-API-Key")
    .describe("mcp: the header that carries the credential. By default it goes as a bearer token."),
  readTools: z
    .array(line)
    .max(1000)
    .describe("mcp: the tools that change nothing, and so really run in preview. All others count as writes."),
  hosts: secretHosts.describe("credential: each host or host:port that it may be sent to."),
};

const { url, host, port, tls, caCertificate, user, database, readOnly, from, fromName, authHeader, readTools, hosts } =
  SETTINGS;

const server = { host, port: port.optional(), caCertificate: caCertificate.optional() };

export const SETTINGS_OF = {
  slack: z.strictObject({ url: url.default("https://slack.com/api") }),
  smtp: z.strictObject({
    ...server,
    tls: tls.default("required"),
    user: user.optional(),
    from,
    fromName: fromName.optional(),
  }),
  postgres: z.strictObject({
    ...server,
    tls: tls.exclude(["implicit"]).default("required"),
    user,
    database,
    readOnly: readOnly.default(false),
  }),
  mcp: z.strictObject({ url, authHeader: authHeader.optional(), readTools: readTools.default([]) }),
  credential: z.strictObject({ hosts }),
} satisfies Record<IntegrationType, z.ZodObject>;

export type Settings<Type extends IntegrationType> = z.output<(typeof SETTINGS_OF)[Type]>;

/** Stored settings passed their type's schema when they were saved. */
export const settingsAs = <Type extends IntegrationType>(_type: Type, stored: object) => stored as Settings<Type>;

/** Where a stored secret or an integration's credential can end up, for people to read. */
export function destinationsOf({ hosts, settings }: { hosts: string[]; settings: JsonObject | null }): string[] {
  if (typeof settings?.url === "string") return [new URL(settings.url).host];
  return typeof settings?.host === "string" ? [settings.host] : hosts;
}
