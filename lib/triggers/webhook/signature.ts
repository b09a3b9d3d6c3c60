import { createHmac } from "node:crypto";
import { isSameSecret } from "@/lib/access/tokens";
import { loadSecrets } from "@/lib/effects/secrets";
import { StepFailure } from "@/lib/engine/failure";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { unseal } from "@/lib/secrets/seal";
import type { SignatureParams } from "@/lib/steps/http/new-requests";
import { type Delivery, headerOf } from "./event";

/** Each is HMAC-SHA256 of the body as it was sent, after `before`. */
interface Scheme {
  header: string;
  /** `time` is in epoch seconds. */
  read(given: string, header: (name: string) => string): { signatures: string[]; time?: string; before: string };
  key?(secret: string): Buffer;
}

const tagged = (parts: string[], tag: string) =>
  parts.map((part) => part.trim()).flatMap((part) => (part.startsWith(tag) ? part.slice(tag.length) : []));

const SCHEMES: Record<NonNullable<SignatureParams["scheme"]>, Scheme> = {
  body: {
    header: "x-hub-signature-256",
    read: (given) => ({ signatures: [given.replace(/^sha256=/, "")], before: "" }),
  },
  stripe: {
    header: "stripe-signature",
    read(given) {
      const [time = ""] = tagged(given.split(","), "t=");
      return { signatures: tagged(given.split(","), "v1="), time, before: `${time}.` };
    },
  },
  slack: {
    header: "x-slack-signature",
    read(given, header) {
      const time = header("x-slack-request-timestamp");
      return { signatures: tagged([given], "v0="), time, before: `v0:${time}:` };
    },
  },
  standard: {
    header: "webhook-signature",
    read(given, header) {
      const time = header("webhook-timestamp");
      return { signatures: tagged(given.split(" "), "v1,"), time, before: `${header("webhook-id")}.${time}.` };
    },
    key: (secret) => Buffer.from(secret.replace(/^whsec_/, ""), "base64"),
  },
};

async function openSecret(workspaceId: string, name: string) {
  try {
    return (await loadSecrets(workspaceId, [{ root: "secret", name }])).map(unseal).join();
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    const message = "The webhook's signing secret is missing or cannot be read, so nothing ran.";
    throw new Refusal("MCP_ENFORCEMENT_UNAVAILABLE", message, "An admin can set it in Team settings → Secrets.", 60);
  }
}

export async function requireSigned(workspaceId: string, params: SignatureParams, delivery: Delivery, body: Buffer) {
  const scheme = SCHEMES[params.scheme ?? "body"];
  const name = params.header ?? scheme.header;
  const refuse = (message: string, hint: string) => new Refusal("UNAUTHENTICATED", message, hint);
  const given = headerOf(delivery, name);
  if (!given) throw refuse(`The request has no ${name} header.`, "This webhook takes signed requests only.");
  const { signatures, time, before } = scheme.read(given, (other) => headerOf(delivery, other));
  const secret = await openSecret(workspaceId, params.secret);
  const digest = createHmac("sha256", scheme.key?.(secret) ?? secret)
    .update(before)
    .update(body)
    .digest();
  const fits = (one: string) =>
    isSameSecret(one.toLowerCase(), digest.toString("hex")) || isSameSecret(one, digest.toString("base64"));
  if (!signatures.some(fits))
    throw refuse(`The signature in ${name} does not match.`, "Sign the body's exact bytes with the webhook's secret.");
  if (time !== undefined && !(Math.abs(Date.now() / 1000 - Number(time)) <= LIMITS.webhookSignatureSeconds))
    throw refuse(`The signature's time is over ${LIMITS.webhookSignatureSeconds} seconds from now.`, "Sign it again.");
}
