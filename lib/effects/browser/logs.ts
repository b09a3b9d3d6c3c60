import type { Request } from "playwright-core";
import { shorten } from "@/lib/engine/values";
import type { ConsoleEntry, Logs, NetworkEntry } from "@/lib/evidence/logs";
import { LIMITS } from "@/lib/limits";
import type { Mask } from "@/lib/secrets/mask";
import { isProxyFault, whyNotLoaded } from "./navigate";
import type { Session } from "./session";

/** Fills as the case goes on. Headers and bodies are left out, and with them the site's cookies and tokens. */
export function recordLogs(session: Session, mask: Mask, stepNumber: () => number): Logs {
  const { context } = session;
  const logs: Logs = { console: { entries: [], omitted: 0 }, network: { entries: [], omitted: 0 } };
  const began = performance.now();
  const now = () => Math.round(performance.now() - began);
  const kept = (text: string) => shorten(mask(text), LIMITS.browserLogChars);

  function add<Entry>(log: { entries: Entry[]; omitted: number }, make: () => Entry) {
    if (log.entries.length < LIMITS.browserLogEntries) return log.entries[log.entries.push(make()) - 1];
    log.omitted++;
  }
  const say = (level: ConsoleEntry["level"], text: string) =>
    add(logs.console, () => ({ stepNumber: stepNumber(), atMs: now(), level, text: kept(text) }));
  const ask = (method: string, url: string, type: string) =>
    add(logs.network, () => ({ stepNumber: stepNumber(), atMs: now(), method: kept(method), url: kept(url), type }));

  context.on("console", (message) => {
    const type = message.type();
    say(type === "error" || type === "assert" ? "error" : type === "warning" ? "warning" : "info", message.text());
  });
  context.on("weberror", (error) => say("error", `Uncaught ${String(error.error())}`));
  context.on("dialog", (dialog) => {
    say("info", `Accepted the page's ${dialog.type()}: ${dialog.message()}`);
    dialog.accept().catch(() => {});
  });

  function fail(entry: NetworkEntry | undefined, url: string, code: string) {
    if (!entry || entry.status !== undefined) return;
    entry.failure = /abort|cancel/i.test(code)
      ? "The page cancelled it."
      : kept(whyNotLoaded(session, url, code).message);
  }
  const entries = new WeakMap<Request, NetworkEntry | undefined>();
  context.on("request", (request) =>
    entries.set(request, ask(request.method(), request.url(), request.resourceType())),
  );
  context.on("requestfailed", (request) =>
    fail(entries.get(request), request.url(), request.failure()?.errorText ?? ""),
  );
  context.on("response", (response) => {
    const [entry, status] = [entries.get(response.request()), response.status()];
    if (isProxyFault(status)) fail(entry, response.url(), String(status));
    else if (entry) Object.assign(entry, { status, durationMs: now() - entry.atMs });
  });
  session.onEachTab((page) =>
    page.on("websocket", (socket) => {
      const entry = ask("GET", socket.url(), "websocket");
      socket.on("socketerror", (error) => fail(entry, socket.url(), mask(error)));
    }),
  );
  return logs;
}
