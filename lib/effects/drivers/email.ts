import type { Socket } from "node:net";
import type { Transporter } from "nodemailer";
import type SMTPConnection from "nodemailer/lib/smtp-connection";
import type SMTPTransport from "nodemailer/lib/smtp-transport";
import { config } from "@/lib/config";
import { StepFailure } from "@/lib/engine/failure";
import { settingsAs } from "@/lib/integrations/settings";
import { LIMITS } from "@/lib/limits";
import { type EmailParams, isEmailAddress } from "@/lib/steps/integration/email";
import type { Call, Driver } from "../driver";
import { networkFailure } from "../outbound/failures";
import { guardedSocket, tlsFor } from "../outbound/socket";
import { CHECK_SETTINGS, integrationOf, type Named, quoted } from "./service";

const REFUSED = new Map([
  ["EAUTH", "the login"],
  ["EENVELOPE", "the sender or every recipient"],
  ["EMESSAGE", "the message"],
]);

function failureOf(error: SMTPConnection.SMTPError, host: string, call: Call): StepFailure {
  const refused = REFUSED.get(error.code ?? "");
  if (error.code === "ETLS" || /certificate|SSL|TLS/.test(error.response ? "" : error.message)) {
    const message = `No trusted TLS connection to ${host} could be made, so nothing was sent: ${quoted(error.message, call)}`;
    return new StepFailure("CONNECTION_FAILED", message, { hint: CHECK_SETTINGS });
  }
  if (!refused && !error.response) return networkFailure(error, host);
  const isTemporary = (error.responseCode ?? 500) < 500;
  const message = `${host} refused ${refused ?? "the connection"}: ${quoted(error.response ?? error.message, call)}`;
  const hint = isTemporary ? "The server says that this is temporary, so a retry may help." : undefined;
  return new StepFailure("SERVICE_ERROR", message, { hint: error.code === "EAUTH" ? CHECK_SETTINGS : hint });
}

/** One connection for one job. Only nodemailer's pool sends a message again by itself, so there is none. */
async function withMailer<T>(call: Call, work: (mailer: Transporter<SMTPTransport.SentMessageInfo>) => Promise<T>) {
  const settings = settingsAs("smtp", call.settings);
  const { host, tls, user, port = tls === "implicit" ? 465 : 587 } = settings;
  const { createTransport } = await import("nodemailer");
  let socket: Socket | undefined;
  // nodemailer keeps a reply of any length, and TLS hides the data from us. The count of bytes still shows.
  const isFlooded = () => (socket?.bytesRead ?? 0) > LIMITS.smtpReplyBytes;
  const meter = setInterval(() => isFlooded() && socket?.destroy(), 10);
  try {
    const options: SMTPTransport.Options = {
      host,
      port,
      connection: (socket = await guardedSocket({ host, port }, call.signal)),
      name: new URL(config().origin).hostname,
      secure: tls === "implicit",
      requireTLS: tls === "required",
      ignoreTLS: tls === "none",
      tls: tlsFor(settings),
      auth: user === undefined ? undefined : { user, pass: call.credential },
      disableFileAccess: true,
      disableUrlAccess: true,
    };
    return await work(createTransport(options));
  } catch (error) {
    call.signal.throwIfAborted();
    if (isFlooded()) throw new StepFailure("LIMIT_EXCEEDED", `${host} said far more than a mail server does.`);
    throw error instanceof StepFailure ? error : failureOf(error as Error, host, call);
  } finally {
    clearInterval(meter);
    socket?.destroy();
  }
}

function mailboxes(given: string | string[] = []) {
  return [given].flat().map((address) => {
    if (isEmailAddress(address)) return { name: "", address };
    throw new StepFailure("INVALID_PARAMS", "Each recipient must be one address, such as ada@example.com.");
  });
}

export const emailDriver: Driver<EmailParams> = {
  effect: "write",
  integration: integrationOf("smtp"),
  async perform({ to, cc, bcc, replyTo, subject, text, html, rawHtml }, call) {
    const { from, fromName = "" } = settingsAs("smtp", call.settings);
    const message = {
      from: { name: fromName, address: from },
      to: mailboxes(to),
      cc: mailboxes(cc),
      bcc: mailboxes(bcc),
      replyTo: mailboxes(replyTo),
      subject: subject.replace(/[\r\n]+/g, " "),
      text,
      html: html ?? rawHtml,
    };
    const sent = await withMailer(call, (mailer) => mailer.sendMail(message));
    const [accepted, rejected] = [sent.accepted.map(String), sent.rejected.map(String)];
    // No failure, since a retry would send the others a second copy.
    const warning = { code: "RECIPIENTS_REJECTED", message: `The email was sent, but not to ${rejected.join(", ")}.` };
    return { output: { messageId: sent.messageId, accepted, rejected }, warnings: rejected.length ? [warning] : [] };
  },
};

export const smtpCheck: Driver<Named> = {
  effect: "read",
  integration: integrationOf("smtp"),
  async perform(_params, call) {
    await withMailer(call, (mailer) => mailer.verify());
    return { output: "The mail server accepted the connection. No email was sent." };
  },
};
