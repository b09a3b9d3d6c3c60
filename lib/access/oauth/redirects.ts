// Where a browser may be sent with a code.

/** Schemes that run script, read files or speak another protocol, rather than hand an address to an app. */
const UNSAFE_SCHEME =
  /^(javascript|vbscript|livescript|data|blob|file|filesystem|about|view-source|jar|resource|content|intent|chrome.*|edge|moz-.*|ms-.*|microsoft-.*|search(-ms)?|shell|[st]?ftps?|wss?|smb|afp|nfs|ssh|telnet|ldaps?|gopher|mailto|tel|sms):$/;

const isLoopback = ({ protocol, hostname }: URL) =>
  protocol === "http:" && ["127.0.0.1", "[::1]", "localhost"].includes(hostname);

/** https anywhere, http on this computer only, or an app's own scheme. */
export function isSafeRedirect(address: string) {
  // Only plain characters, since a browser drops some others before it reads the scheme.
  const url = /^[a-z][a-z\d+.-]+:\/[\w\-.~:/?[\]@!$&'()*+,;=%]*$/i.test(address) && URL.parse(address);
  if (!url || url.username || url.password) return false;
  return url.protocol === "http:" ? isLoopback(url) : !UNSAFE_SCHEME.test(url.protocol);
}

function withoutLoopbackPort(address: string) {
  const url = new URL(address);
  if (!isLoopback(url)) return address;
  url.port = "";
  return url.href;
}

/** An exact match, but that a program on this computer takes whichever port is free. */
export const isRegistered = (registered: string[], address: string) =>
  isSafeRedirect(address) && registered.map(withoutLoopbackPort).includes(withoutLoopbackPort(address));

/** The part of the address that tells a person who will get the code. */
export function destinationOf(address: string) {
  const url = new URL(address);
  if (url.protocol === "https:") return { type: "site", name: url.host } as const;
  if (isLoopback(url)) return { type: "computer", name: url.host } as const;
  return { type: "app", name: `${url.protocol}//${url.host}` } as const;
}
