// The server's own mail and single sign-on, as the operator sets them.
import { z } from "zod";

export const isThisMachine = ({ hostname }: URL) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

export const accountVariables = {
  GREENROOM_SMTP_URL: z.url({ protocol: /^smtps?$/, error: "expected smtps://user:password@host:port" }).optional(),
  GREENROOM_MAIL_FROM: z.string().includes("@", "expected an email address").optional(),
  GREENROOM_OIDC_ISSUER: z
    .url({ protocol: /^https?$/, error: "expected an address such as https://login.example.com", abort: true })
    .refine((issuer) => issuer.startsWith("https:") || isThisMachine(new URL(issuer)), "expected an https address")
    .optional(),
  GREENROOM_OIDC_CLIENT_ID: z.string().optional(),
  GREENROOM_OIDC_CLIENT_SECRET: z.string().optional(),
  GREENROOM_OIDC_NAME: z.string().default("single sign-on"),
};

type Variables = z.output<z.ZodObject<typeof accountVariables>>;

const SET_TOGETHER = [
  ["GREENROOM_SMTP_URL", "GREENROOM_MAIL_FROM"],
  ["GREENROOM_OIDC_ISSUER", "GREENROOM_OIDC_CLIENT_ID", "GREENROOM_OIDC_CLIENT_SECRET"],
] as const;

export function missingAccountVariable(variables: Variables) {
  for (const names of SET_TOGETHER) {
    const [set, unset] = [names.find((name) => variables[name]), names.find((name) => !variables[name])];
    if (set && unset) return `${set} needs ${unset} as well.`;
  }
}

export function accountSettings({
  GREENROOM_SMTP_URL: url,
  GREENROOM_MAIL_FROM: from,
  GREENROOM_OIDC_ISSUER: issuer,
  GREENROOM_OIDC_CLIENT_ID: clientId,
  GREENROOM_OIDC_CLIENT_SECRET: clientSecret,
  GREENROOM_OIDC_NAME: name,
}: Variables) {
  return {
    mail: url && from ? { url, from } : null,
    sso: issuer && clientId && clientSecret ? { issuer, clientId, clientSecret, name } : null,
  };
}
