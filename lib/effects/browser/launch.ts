// Starts a browser here or on the remote Playwright server, set up so that its pages have no way out but the proxy.
import { existsSync } from "node:fs";
import type { Browser, BrowserType, LaunchOptions } from "playwright-core";
import which from "which";
import { config } from "@/lib/config";
import { type Engine, ENGINES, type EngineKey } from "./engines";
import { Unusable } from "./unusable";

const START_MS = 60_000;

/** WebRTC sends UDP, which no proxy sees. Chromium reads the first of these, and its headless shell the second. */
export const NO_DIRECT_UDP = [
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];

/** The browser has no use for the database's address or the key to the secrets. */
const KEPT_VARIABLES =
  /^(PATH|HOME|USER|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|XDG_\w+|FONTCONFIG_\w+|LD_LIBRARY_PATH|SYSTEMROOT|LOCALAPPDATA)$/i;

export const proxyIp = () => (config().playwrightUrl ? config().playwrightProxyIp : "127.0.0.1");

const guardedOptions = ({ type, channel }: Engine): LaunchOptions => ({
  channel,
  timeout: START_MS,
  // The proxy resolves names. With no resolver of its own, the browser cannot leak through DNS or call home either.
  args:
    type === "chromium"
      ? [
          ...NO_DIRECT_UDP,
          "--disable-quic",
          "--disable-gpu",
          `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${proxyIp()}`,
        ]
      : [],
  firefoxUserPrefs: { "media.peerconnection.enabled": false, "network.dns.disablePrefetch": true },
});

/** The headless shell builds no window for each context, so it comes first, as it does in Playwright. */
const CHROMIUM_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"];

async function chromiumPath(type: BrowserType) {
  const { chromiumPath: named } = config();
  if (named || existsSync(type.executablePath())) return named;
  const found = await Promise.all(CHROMIUM_PROGRAMS.map((name) => which(name, { nothrow: true })));
  return found.find((path) => path !== null);
}

async function launchHere(type: BrowserType, key: EngineKey, moreArgs: string[] = []) {
  const guarded = guardedOptions(ENGINES[key]);
  return type.launch({
    ...guarded,
    args: [...(guarded.args ?? []), ...moreArgs],
    executablePath: key === "chromium" ? await chromiumPath(type) : undefined,
    // As root, Chromium does not start with its sandbox.
    chromiumSandbox: process.getuid?.() !== 0,
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT_VARIABLES.test(name))),
    // The worker lets its cases end before it closes the browser.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
}

async function identityOf(browser: Browser, { type }: Engine) {
  if (type === "chromium") {
    // No other kind of browser speaks this protocol.
    const session = await browser.newBrowserCDPSession().catch(() => undefined);
    return (await session?.send("SystemInfo.getInfo"))?.commandLine ?? "";
  }
  const page = await browser.newPage();
  return page.evaluate(() => navigator.userAgent).finally(() => page.close());
}

/** A remote server may ignore what it is asked for, so what it really started is checked. */
async function requireAsAsked(browser: Browser, engine: Engine) {
  const identity = await identityOf(browser, engine);
  if (!engine.signature.test(identity)) throw new Unusable("The remote Playwright server offers another browser.");
  if (engine.type !== "chromium" || NO_DIRECT_UDP.every((flag) => identity.includes(flag))) return;
  throw new Unusable(
    `The remote browser was started without ${NO_DIRECT_UDP.join(" and ")}, so its pages could get round the outbound guard. Start playwright run-server with --unsafe, which lets Greenroom pass them.`,
  );
}

async function connect(type: BrowserType, engine: Engine, address: string) {
  const url = new URL(address);
  const theirs = JSON.parse(url.searchParams.get("launch-options") ?? "{}") as LaunchOptions;
  const ours = guardedOptions(engine);
  const args = [...(theirs.args ?? []), ...(ours.args ?? [])];
  const executablePath = engine === ENGINES.chromium ? theirs.executablePath : undefined;
  const options = { chromiumSandbox: true, ...theirs, ...ours, args, executablePath };
  url.searchParams.set("launch-options", JSON.stringify(options));
  const browser = await type.connect(url.href, { timeout: START_MS });
  try {
    await requireAsAsked(browser, engine);
    return browser;
  } catch (error) {
    await browser.close();
    throw error;
  }
}

/** For each context, Chromium loads two pages of an address bar that nobody sees, and starts a renderer to spare. */
const UNSEEN_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess";

let playwrightsFeatures: string | undefined;

/** A second --disable-features would replace Playwright's own, which only a running browser tells. */
async function launchLean(type: BrowserType, key: EngineKey) {
  if (playwrightsFeatures === undefined) {
    const first = await launchHere(type, key);
    const commandLine = await identityOf(first, ENGINES[key]).finally(() => first.close());
    playwrightsFeatures = /--disable-features=(\S+)/.exec(commandLine)?.[1] ?? "";
  }
  return launchHere(type, key, [`--disable-features=${playwrightsFeatures},${UNSEEN_FEATURES}`]);
}

export async function launch(key: EngineKey): Promise<Browser> {
  const type = (await import("playwright-core"))[ENGINES[key].type];
  const { playwrightUrl } = config();
  if (playwrightUrl) return connect(type, ENGINES[key], playwrightUrl);
  return ENGINES[key].type === "chromium" ? launchLean(type, key) : launchHere(type, key);
}
