import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

/** A loopback SMTP server for Greenroom's own mail. It refuses addresses that start with "bounce". */
export async function startMailbox() {
  const messages = [];
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    onRcptTo: ({ address }, _session, done) => done(address.startsWith("bounce") ? new Error("No such user") : null),
    async onData(stream, _session, done) {
      const { to, subject, text, html } = await PostalMime.parse(await buffer(stream));
      messages.push({ to: to[0].address, subject, text, html, link: text.match(/^http\S+$/m)[0] });
      done();
    },
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  return {
    env: {
      GREENROOM_SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}`,
      GREENROOM_MAIL_FROM: "Greenroom <greenroom@example.com>",
    },
    to: (email) => messages.filter(({ to }) => to === email),
    close: () => smtp.close(),
  };
}
