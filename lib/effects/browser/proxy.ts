// A case's only way to the network. Every connection of every frame, worker and socket passes the outbound guard here.
import { randomUUID } from "node:crypto";
import type { lookup, LookupAddress } from "node:dns";
import { Agent } from "node:http";
import type { LookupFunction } from "node:net";
import type { PrepareRequestFunctionOpts } from "proxy-chain";
import { config } from "@/lib/config";
import { StepFailure } from "@/lib/engine/failure";
import { LIMITS } from "@/lib/limits";
import { networkFailure } from "../outbound/failures";
import { allowedAddresses } from "../outbound/guard";
import { type Endpoint, listsHost, withoutBrackets } from "../outbound/host-list";
import type { StoredSecret } from "../secrets";
import { proxyIp } from "./launch";

type Bound = Pick<StoredSecret, "name" | "hosts">;

export const SECRET_HOSTS_HINT =
  "list_secrets gives the hosts of each secret. An admin can change them in Team settings → Secrets.";

/** The proxy connects to what was vetted, never to the name, which could resolve elsewhere next time. */
const pinnedTo =
  (addresses: [LookupAddress, ...LookupAddress[]]): LookupFunction =>
  (_host, { all }, found) =>
    all ? found(null, addresses) : found(null, addresses[0].address, addresses[0].family);

const keyOf = ({ host, port }: Endpoint) => `${host} ${port}`;

const tooManyHosts = () =>
  new StepFailure("LIMIT_EXCEEDED", `The case's pages asked for more than ${LIMITS.hostsPerBrowserCase} hosts.`);

export async function startProxy() {
  const { Server, RequestError } = await import("proxy-chain");
  // Others on the network can reach a proxy that a remote browser can.
  const credentials = config().playwrightUrl ? { username: "case", password: randomUUID() } : undefined;
  const httpAgent = new Agent({ keepAlive: true });
  const destinations = new Map<number, Endpoint>();
  const vetted = new Map<string, ReturnType<typeof allowedAddresses>>();
  const refusals = new Map<string, StepFailure>();
  const secrets: Bound[] = [];
  const isFull = () => vetted.size >= LIMITS.hostsPerBrowserCase;

  function secretRefusal(endpoint: Endpoint) {
    const secret = secrets.find(({ hosts }) => !listsHost(hosts, endpoint));
    if (!secret) return undefined;
    const message = `The page holds the secret ${secret.name}, which may not be sent to ${endpoint.host}:${endpoint.port}.`;
    return new StepFailure("HOST_NOT_ALLOWED", message, { hint: SECRET_HOSTS_HINT });
  }

  /** Each host is looked up once. Undefined where it is refused. */
  async function addressesOf(endpoint: Endpoint) {
    const key = keyOf(endpoint);
    // Before the lookup, because a name can carry a secret too.
    if (secretRefusal(endpoint) || (isFull() && !vetted.has(key))) return undefined;
    if (!vetted.has(key)) vetted.set(key, allowedAddresses(endpoint));
    return vetted.get(key)?.catch((error: unknown) => void refusals.set(key, networkFailure(error, endpoint.host)));
  }

  async function vet({ connectionId, request, hostname, port, password }: PrepareRequestFunctionOpts) {
    if (credentials && password !== credentials.password) return { requestAuthentication: true };
    const endpoint = { host: withoutBrackets(hostname), port };
    destinations.set(connectionId, endpoint);
    const addresses = await addressesOf(endpoint);
    if (addresses && !request.socket.destroyed) return { httpAgent, dnsLookup: pinnedTo(addresses) as typeof lookup };
    // An error page from the proxy would look to the case like the site's own answer.
    request.socket.destroy();
    throw new RequestError("Refused", 403);
  }

  const server = new Server({ host: proxyIp(), port: 0, prepareRequestFunction: vet });
  server.on("connectionClosed", ({ connectionId }: { connectionId: number }) => destinations.delete(connectionId));
  await server.listen();

  return {
    /** For Playwright. The rule sends loopback addresses through the proxy too. */
    settings: { server: `http://${proxyIp()}:${server.port}`, bypass: "<-loopback>", ...credentials },
    wasUsed: () => vetted.size > 0,
    refusalOf: (endpoint: Endpoint) =>
      secretRefusal(endpoint) ??
      refusals.get(keyOf(endpoint)) ??
      (isFull() && !vetted.has(keyOf(endpoint)) ? tooManyHosts() : undefined),
    /** From now on the browser reaches only this secret's hosts. What it has open to any other is cut. */
    confineTo(secret: Bound) {
      secrets.push(secret);
      for (const [id, endpoint] of destinations) if (secretRefusal(endpoint)) server.closeConnection(id);
    },
    async close() {
      await server.close(true);
      httpAgent.destroy();
    },
  };
}

export type GuardedProxy = Awaited<ReturnType<typeof startProxy>>;
