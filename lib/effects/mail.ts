// The server's own mail: invitations and reset links. The operator names its host, so the outbound guard has no say.
import { isThisMachine } from "@/lib/access/accounts/settings";
import { config } from "@/lib/config";
import { log } from "@/lib/log";

/** nodemailer reads its options from the URL's query, where the operator's own come first. */
function withDefaults(smtpUrl: string) {
  const url = new URL(smtpUrl);
  // The links in these messages open accounts, so they do not cross a network in the clear.
  const defaults = {
    requireTLS: !isThisMachine(url),
    connectionTimeout: 10_000,
    greetingTimeout: 10_000,
    socketTimeout: 20_000,
  };
  for (const [name, value] of Object.entries(defaults))
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(value));
  return url.href;
}

/** Plain text only, so that a name stays text. Resolves to whether the mail server took it. */
export async function sendMail({ to, subject, paragraphs }: { to: string; subject: string; paragraphs: string[] }) {
  const { mail } = config();
  if (!mail) return false;
  try {
    const { createTransport } = await import("nodemailer");
    const text = paragraphs.join("\n\n");
    await createTransport(withDefaults(mail.url)).sendMail({ from: mail.from, to, subject, text });
    return true;
  } catch (error) {
    log.error({ err: error }, "An email could not be sent through GREENROOM_SMTP_URL.");
    return false;
  }
}
