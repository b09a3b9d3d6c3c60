export interface Endpoint {
  host: string;
  port: number;
}

export const withoutBrackets = (host: string) => host.replace(/^\[(.*)\]$/, "$1");

const ENTRY = /^(\[[\da-f:.]+\]|[^\s:/\\?#@*[\]]+)(?::(\d{1,5}))?$/i;

/** Reads `host` or `host:port`, with the host spelled as a URL would spell it. Undefined for anything else. */
export function parseHostEntry(entry: string): { host: string; port?: number } | undefined {
  const [, name, port] = ENTRY.exec(entry) ?? ENTRY.exec(`[${entry}]`) ?? [];
  const host = name && URL.parse(`http://${name}`)?.hostname.replace(/\.$/, "");
  if (!host || Number(port) > 65535) return undefined;
  return { host, port: port === undefined ? undefined : Number(port) };
}

export const endpointOf = ({ hostname, port, protocol }: Pick<URL, "hostname" | "port" | "protocol">): Endpoint => ({
  host: withoutBrackets(hostname),
  port: Number(port || (protocol === "https:" ? 443 : 80)),
});

/** Whether a list of `host` (any port) and `host:port` entries names the target. A host never covers its subdomains. */
export function listsHost(list: readonly string[], target: URL | Endpoint): boolean {
  const { host, port } = target instanceof URL ? endpointOf(target) : target;
  const wanted = parseHostEntry(host)?.host;
  return list.map(parseHostEntry).some((entry) => entry && entry.host === wanted && (entry.port ?? port) === port);
}
