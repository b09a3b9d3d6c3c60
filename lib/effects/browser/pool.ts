// One browser of each kind, shared by this process's cases. It starts on first use and closes when idle.
import type { Browser } from "playwright-core";
import { LIMITS } from "@/lib/limits";
import type { EngineKey } from "./engines";
import { launch } from "./launch";

interface Shared {
  browser: Promise<Browser>;
  users: number;
  served: number;
  idle?: NodeJS.Timeout;
}

/** Playwright keeps what it traced on disk until the browser closes, so a busy one is replaced now and then. */
const CASES_PER_BROWSER = 100;

const shared = new Map<EngineKey, Shared>();

function forget(key: EngineKey, entry: Shared) {
  clearTimeout(entry.idle);
  if (shared.get(key) === entry) shared.delete(key);
}

async function close(key: EngineKey, entry: Shared) {
  forget(key, entry);
  await entry.browser.then((browser) => browser.close()).catch(() => {});
}

function start(key: EngineKey): Shared {
  const entry: Shared = { browser: launch(key), users: 0, served: 0 };
  shared.set(key, entry);
  // After a crash or a failed start, the next case starts another.
  const gone = () => forget(key, entry);
  entry.browser.then((browser) => browser.once("disconnected", gone), gone);
  return entry;
}

export async function borrowBrowser(key: EngineKey) {
  const entry = shared.get(key) ?? start(key);
  clearTimeout(entry.idle);
  entry.users++;
  if (++entry.served === CASES_PER_BROWSER) forget(key, entry);
  return {
    browser: await entry.browser,
    giveBack() {
      if (--entry.users > 0) return;
      const idleMs = shared.get(key) === entry ? LIMITS.browserIdleSeconds * 1000 : 0;
      entry.idle = setTimeout(() => void close(key, entry), idleMs).unref();
    },
  };
}

export const closeBrowsers = () => Promise.all([...shared].map(([key, entry]) => close(key, entry)));
