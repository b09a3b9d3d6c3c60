import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import { resolveAllowed } from "./guard";
import { type Endpoint, withoutBrackets } from "./host-list";

/** A TCP connection to a vetted address, which the signal closes. */
export async function guardedSocket({ host, port }: Endpoint, signal: AbortSignal): Promise<Socket> {
  const address = await resolveAllowed(host, port);
  signal.throwIfAborted();
  // Its client may stop listening before it is closed.
  const socket = connect({ host: address, port, signal, noDelay: true }).on("error", () => {});
  await once(socket, "connect");
  return socket;
}

/** The socket is opened to an address, so TLS must be told the name to verify. */
export function tlsFor({ host, caCertificate }: { host: string; caCertificate?: string }): ConnectionOptions {
  const name = withoutBrackets(host);
  return { host: name, servername: isIP(name) ? undefined : name, ca: caCertificate, rejectUnauthorized: true };
}
