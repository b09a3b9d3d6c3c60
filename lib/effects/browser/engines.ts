export const ENGINES = {
  chromium: { title: "Chromium", type: "chromium", signature: /./ },
  chrome: { title: "Google Chrome", type: "chromium", channel: "chrome", signature: /google.chrome/i },
  edge: { title: "Microsoft Edge", type: "chromium", channel: "msedge", signature: /msedge\b|microsoft.edge/i },
  firefox: { title: "Firefox", type: "firefox", signature: /Firefox\// },
  webkit: { title: "WebKit", type: "webkit", signature: /Version\/.*Safari/ },
} as const satisfies Record<string, Engine>;

export interface Engine {
  title: string;
  type: "chromium" | "firefox" | "webkit";
  channel?: string;
  /** Tells it from the others: by its command line for a kind of Chromium, and otherwise by its user agent. */
  signature: RegExp;
}

export type EngineKey = keyof typeof ENGINES;

export const ENGINE_KEYS = Object.keys(ENGINES) as EngineKey[];
