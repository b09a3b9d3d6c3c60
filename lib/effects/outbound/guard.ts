import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { Agent, buildConnector } from "undici";
import { config } from "@/lib/config";
import { StepFailure } from "@/lib/engine/failure";
import { isPublicAddress } from "./addresses";
import { networkFailure } from "./failures";
import { type Endpoint, endpointOf, listsHost, withoutBrackets } from "./host-list";

/** The host's addresses that are public, or that the operator has listed by name or by address. IPv4 comes first. */
export async function allowedAddresses({ host, port }: Endpoint): Promise<[LookupAddress, ...LookupAddress[]]> {
  const name = `${host.includes(":") ? `[${host}]` : host}:${port}`;
  const found = await lookup(host, { all: true }).catch((error: unknown) => {
    throw networkFailure(error, host);
  });
  const listed = (candidate: string) => listsHost(config().allowHosts, { host: candidate, port });
  const [first, ...others] = found
    .filter(({ address }) => isPublicAddress(address) || listed(host) || listed(address))
    .sort((a, b) => a.family - b.family);
  if (first) return [first, ...others];
  throw new StepFailure("HOST_NOT_ALLOWED", `${name} is not a public address, so Greenroom does not call it.`, {
    hint: `Whoever runs this server can allow it by adding ${name} to GREENROOM_ALLOW_HOSTS.`,
  });
}

/** A vetted IP address for a raw TCP client. Connect to it, never to the name, which could resolve elsewhere next time. */
export async function resolveAllowed(host: string, port: number): Promise<string> {
  const [{ address }] = await allowedAddresses({ host: withoutBrackets(host), port });
  return address;
}

/** Opens sockets to vetted addresses only, and takes no proxy from the environment. Callers' signals set the time limits. */
export const guardedAgent = new Agent({
  headersTimeout: 0,
  bodyTimeout: 0,
  connect(options, done) {
    allowedAddresses(endpointOf(options))
      .then((addresses) => {
        const connect = buildConnector({
          autoSelectFamily: true,
          lookup: (_host, _options, found) => found(null, addresses),
        });
        connect(options, done);
      })
      .catch((error: Error) => done(error, null));
  },
});
