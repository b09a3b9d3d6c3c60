import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import proxyAddr from "proxy-addr";
import { SetupError } from "@/lib/config";
import { messageOf } from "@/lib/errors";

function trusting(proxies: string) {
  if (/^\d+$/.test(proxies)) return (_address: string, hop: number) => hop < Number(proxies);
  try {
    return proxyAddr.compile(proxies.split(",").map((proxy) => proxy.trim()));
  } catch (error) {
    throw new SetupError(
      `GREENROOM_TRUST_PROXY: expected a number of proxies, or their addresses or ranges (${messageOf(error)}).`,
    );
  }
}

/** Anyone can send X-Forwarded-For, so it is read only as far back as GREENROOM_TRUST_PROXY vouches for it. */
export function addressReader(proxies: string | undefined) {
  const trust = proxies && trusting(proxies);
  return (request: IncomingMessage) => {
    const forwarded = trust && proxyAddr(request, trust);
    return forwarded && isIP(forwarded) ? forwarded : request.socket.remoteAddress;
  };
}
