// What a plan can run on: the browsers that really start, and the phones and tablets that they emulate.
import { LRUCache } from "lru-cache";
import type { BrowserContextOptions } from "playwright-core";
import { log } from "@/lib/log";
import { ENGINE_KEYS, ENGINES, type EngineKey } from "./engines";
import { openSession } from "./session";
import { Unusable, whyNotStarted } from "./unusable";

export interface Device {
  key: string;
  title: string;
  engine: EngineKey;
  emulated: boolean;
  options: BrowserContextOptions & { viewport: { width: number; height: number } };
}

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PROBE_MS = 10_000;

const desktop = (key: EngineKey): Device => ({
  key,
  title: ENGINES[key].title,
  engine: key,
  emulated: false,
  options: DESKTOP,
});

/** Each runs on the engine of its own browser, so an iPhone needs WebKit. */
async function emulatedDevices(): Promise<Device[]> {
  const { devices } = await import("playwright-core");
  return Object.entries(devices)
    .filter(([, { isMobile }]) => isMobile)
    .map(([key, { defaultBrowserType, ...options }]) => ({
      key,
      title: `${key} (emulated)`,
      engine: defaultBrowserType,
      emulated: true,
      options,
    }));
}

/** Whether or not they can start here. */
export const knownDevices = async () => [...ENGINE_KEYS.map(desktop), ...(await emulatedDevices())];

type Availability = { version: string } | { reason: string };

/** A page asks for the proxy's own address, which any browser that skips the proxy for local addresses would skip. */
async function probe(key: EngineKey): Promise<Availability> {
  try {
    const session = await openSession(desktop(key));
    try {
      await session.page.goto(session.proxy.settings.server, { timeout: PROBE_MS }).catch(() => {});
      if (session.proxy.wasUsed()) return { version: session.browser.version() };
      throw new Unusable(
        "Its pages do not reach the outbound guard. For a remote browser, set GREENROOM_PLAYWRIGHT_PROXY_IP to an address of this server that it can reach.",
      );
    } finally {
      await session.close();
    }
  } catch (error) {
    const reason = whyNotStarted(error);
    if (reason.includes("log")) log.warn({ err: error, browser: key }, "A browser did not start.");
    return { reason };
  }
}

/** A browser shows up soon after it is installed, and one that works is not tried again at each case. */
const REMEMBERED_MS = { working: 600_000, broken: 5000 };

const probed = new LRUCache<EngineKey, Availability>({
  max: ENGINE_KEYS.length,
  ttl: REMEMBERED_MS.working,
  async fetchMethod(key, _stale, { options }) {
    const availability = await probe(key);
    if ("reason" in availability) options.ttl = REMEMBERED_MS.broken;
    return availability;
  },
});

export const availabilityOf = (key: EngineKey) => probed.forceFetch(key);
