// What a secret's name, value and hosts must be. No message repeats what was typed: it may be the secret.
import { z } from "zod";
import { parseHostEntry } from "@/lib/effects/outbound/host-list";
import { LIMITS } from "@/lib/limits";

export const secretName = z
  .string()
  .regex(/^[A-Za-z_]\w{0,63}$/, "Use up to 64 letters, digits and _, with no digit first, such as CRM_TOKEN");

export const secretValue = z
  .string()
  .max(LIMITS.secretChars, `Use at most ${LIMITS.secretChars} characters`)
  .refine(
    (value) => value.trim().length >= LIMITS.secretMinChars,
    `Use ${LIMITS.secretMinChars} characters or more: a shorter value cannot be told from ordinary text, and so cannot be masked`,
  )
  .refine((value) => !/[\0\p{Cs}]/u.test(value), "Must be text, with no NUL and no half of a surrogate pair");

function whyNoHost(entry: string) {
  if (entry.includes("*")) return "Name each host in full: there are no wildcards";
  const host = entry.includes("/") && URL.parse(entry.includes("://") ? entry : `https://${entry}`)?.host;
  return host
    ? `Expected a host, not a URL: write ${host}`
    : "Expected a host or host:port, such as api.example.com or api.example.com:8443";
}

const hostEntry = z
  .string()
  .trim()
  .max(260)
  .superRefine((entry, context) => {
    if (!/^([\w.-]+|\[.+\])$/.test(parseHostEntry(entry)?.host ?? "")) context.addIssue(whyNoHost(entry));
  })
  .overwrite((entry) => {
    const { host = entry, port } = parseHostEntry(entry) ?? {};
    return port === undefined ? host : `${host}:${port}`;
  });

export const secretHosts = z
  .array(hostEntry)
  .min(1, "Name at least one host that the value may be sent to")
  .max(LIMITS.hostsPerSecret)
  .overwrite((hosts) => [...new Set(hosts)])
  .describe("Each is host (any port) or host:port. The value goes nowhere else, not even to a subdomain.");
