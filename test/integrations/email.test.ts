import { text } from "node:stream/consumers";
import { createServer } from "node:tls";
import { SMTPServer } from "smtp-server";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startGreenroom } from "../support/greenroom";
import { certificate, CREDENTIAL, expectSafeguards, listen, workspaceWith } from "./support";

const smtpError = (responseCode, message) => Object.assign(new Error(message), { responseCode });

async function startSmtp(options) {
  const seen = { connections: 0, logins: 0, mails: [] };
  const smtp = new SMTPServer({
    ...options,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 10,
    onConnect: (_session, done) => (seen.connections++, done()),
    onAuth({ username, password }, _session, done) {
      seen.logins++;
      done(username === "sample" && password === CREDENTIAL ? null : smtpError(535, `Bad login ${password}`), {
        user: username,
      });
    },
    onRcptTo({ address }, _session, done) {
      if (address.startsWith("gone")) return done(smtpError(550, "No such user"));
      done(address.startsWith("busy") ? smtpError(451, "Too many messages") : null);
    },
    async onData(stream, { envelope, secure }, done) {
      const raw = await text(stream);
      seen.mails.push({ raw, secure, to: envelope.rcptTo.map(({ address }) => address) });
      if (!raw.includes("Subject: Hang")) done();
    },
  }).on("error", () => {});
  return Object.assign(seen, await listen(smtp.server), { close: () => smtp.close() });
}

let greenroom, tls, starttls, implicit, plain, unlisted, endless, team;

const newTeam = ({ port }, more = {}) =>
  workspaceWith(greenroom, {
    ...{ name: "MAIL", type: "smtp", host: "localhost", port, user: "sample", caCertificate: tls.cert },
    ...{ from: "shop@example.com", fromName: "Sample shop", ...more },
  });

beforeAll(async () => {
  tls = await certificate();
  const servers = [tls, { ...tls, secure: true }, { disabledCommands: ["STARTTLS"] }, tls];
  [starttls, implicit, plain, unlisted] = await Promise.all(servers.map(startSmtp));
  const talker = createServer(tls, (socket) => socket.on("error", () => {}).write("2".repeat(1_000_000)));
  endless = await listen(talker.unref());
  greenroom = await startGreenroom({ allowHosts: [endless.host, starttls.host, implicit.host, plain.host] });
  team = await newTeam(starttls);
});
afterAll(() => Promise.all([greenroom.stop(), ...[starttls, implicit, plain, unlisted].map(({ close }) => close())]));

const send = (params = {}) => ({
  key: "integration/email/send",
  params: { integration: "MAIL", to: "ada@example.com", subject: "Hello", text: "Hi", ...params },
});

test("preview and the secrets switch hold an email back", () =>
  expectSafeguards(team, send(), () => starttls.connections));

test("sends over STARTTLS, hides bcc, and keeps data as text in the subject and the HTML", async () => {
  const input = { subject: "Hi\r\nBcc: other@example.com", name: "<b>Ada</b>" };
  const step = send({ bcc: ["log@example.com"], subject: "{{ 1.subject }}", html: "<p>{{ 1.name }}</p>" });
  const to = ["ada@example.com", "log@example.com"];
  expect((await team.run(step, { input })).output).toMatchObject({ accepted: to, rejected: [] });
  const mail = starttls.mails.at(-1);
  expect(mail).toMatchObject({ secure: true, to });
  expect(mail.raw).toContain("From: Sample shop <shop@example.com>");
  expect(mail.raw).toContain("<p>&lt;b&gt;Ada&lt;/b&gt;</p>");
  expect(mail.raw).not.toMatch(/^Bcc:/m);
});

test.each([
  ["to", "a@example.com, b@example.com"],
  ["to", "a@example.com\r\nBcc: b@example.com"],
  ["replyTo", "a@example.com>\nX: y"],
  ["text", { path: "package.json" }],
  ["rawHtml", { path: "package.json" }],
])("refuses %s = %j from data, in preview too", async (param, value) => {
  const { failure } = await team.run(send({ [param]: "{{ 1.value }}" }), { input: { value }, writeMode: "preview" });
  expect(failure).toMatchObject({ code: "INVALID_PARAMS", message: expect.stringContaining(param) });
});

test("some rejected recipients are a warning, and all of them a failure", async () => {
  expect(await team.run(send({ cc: "gone@example.com" }))).toMatchObject({
    output: { accepted: ["ada@example.com"], rejected: ["gone@example.com"] },
    warnings: [{ code: "RECIPIENTS_REJECTED" }],
  });
  expect((await team.run(send({ to: "gone@example.com" }))).failure.message).toContain("550 No such user");
  expect((await team.run(send({ to: "busy@example.com" }))).failure.hint).toContain("temporary");
});

test("implicit TLS works, and so does plain text where an admin chose it", async () => {
  await (await newTeam(implicit, { tls: "implicit" })).run(send());
  await (await newTeam(plain, { tls: "none" })).run(send());
  expect([implicit.mails, plain.mails]).toMatchObject([[{ secure: true }], [{ secure: false }]]);
});

test.each([
  ["no STARTTLS", () => plain, {}],
  ["an unknown authority", () => starttls, { caCertificate: null }],
  ["another name's certificate", () => starttls, { host: "127.0.0.1" }],
  ["an unknown authority, on implicit TLS", () => implicit, { tls: "implicit", caCertificate: null }],
])("the password is not sent with %s", async (_case, server, settings) => {
  const before = server().logins;
  const { failure } = await (await newTeam(server(), settings)).run(send());
  expect(failure).toMatchObject({ code: "CONNECTION_FAILED", message: expect.stringContaining("TLS") });
  expect(server().logins).toBe(before);
});

test("the guard refuses a private server that is not listed", async () => {
  const { failure, credits } = await (await newTeam(unlisted)).run(send());
  expect([failure.code, credits, unlisted.connections]).toEqual(["HOST_NOT_ALLOWED", 0, 0]);
});

test("a server that never confirms times the step out, and gets the email once", async () => {
  const { failure } = await team.run({ ...send({ subject: "Hang" }), timeoutSeconds: 1 });
  expect([failure.code, starttls.mails.filter(({ raw }) => raw.includes("Hang")).length]).toEqual(["STEP_TIMEOUT", 1]);
});

test("a reply without end is cut off", async () => {
  expect((await (await newTeam(endless, { tls: "implicit" })).run(send())).failure.code).toBe("LIMIT_EXCEEDED");
});

test("the connection test signs in and sends nothing, and a refusal does not show the password", async () => {
  const before = starttls.mails.length;
  expect([(await team.check()).ok, starttls.mails.length]).toEqual([true, before]);
  const { message } = await (await newTeam(starttls, { user: "nobody" })).check();
  expect(message).toBe("localhost refused the login: 535 Bad login [secret:MAIL]");
});
