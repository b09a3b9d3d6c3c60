// One case's share of a browser: a fresh context behind its own proxy.
import type { Browser, BrowserContext, Page } from "playwright-core";
import type { Device } from "./devices";
import { ENGINES } from "./engines";
import { borrowBrowser } from "./pool";
import { type GuardedProxy, startProxy } from "./proxy";

export interface Session {
  browser: Browser;
  context: BrowserContext;
  proxy: GuardedProxy;
  /** The newest tab that is open, which is the one that a person would be looking at. */
  readonly page: Page;
  /** Aborts when another tab opens, which ends a wait on this one. */
  readonly newTab: AbortSignal;
  touch: boolean;
  /** For the tabs that are open, and those to come. */
  onEachTab(listener: (page: Page) => void): void;
  /** The browser or the tab died by itself. */
  crashed(): boolean;
  close(): Promise<void>;
}

/** WebKit has no switch for WebRTC, and a remote Firefox may have been started without its own. */
const NO_WEBRTC = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;";

export async function openSession({ engine, options }: Device): Promise<Session> {
  const { browser, giveBack } = await borrowBrowser(engine);
  let proxy: GuardedProxy | undefined;
  let context: BrowserContext | undefined;
  let closing: Promise<void> | undefined;
  async function release() {
    // In this order, or a page might outlive its proxy and meet another case's on the same port.
    await context?.close().catch(() => {});
    await proxy?.close();
    giveBack();
  }
  const close = () => (closing ??= release());

  try {
    proxy = await startProxy();
    const opened = (context = await browser.newContext({ ...options, proxy: proxy.settings, acceptDownloads: false }));
    if (ENGINES[engine].type !== "chromium") await opened.addInitScript(NO_WEBRTC);
    let tabCrashed = false;
    let newTab = new AbortController();
    opened.on("page", (page) => {
      page.on("crash", () => (tabCrashed = true));
      newTab.abort();
      newTab = new AbortController();
    });
    const first = await opened.newPage();
    return {
      browser,
      context: opened,
      proxy,
      get page() {
        return opened.pages().at(-1) ?? first;
      },
      get newTab() {
        return newTab.signal;
      },
      touch: options.hasTouch === true,
      onEachTab(listener) {
        opened.pages().forEach(listener);
        opened.on("page", listener);
      },
      crashed: () => tabCrashed || !browser.isConnected(),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
