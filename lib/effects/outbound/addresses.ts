import ipaddr from "ipaddr.js";

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");

/**
 * Whether an IP address is public unicast. IPv4-mapped and NAT64 addresses count as the IPv4 address inside them;
 * the tunnels (6to4, Teredo) and anything that is not an address do not count.
 */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const ip = ipaddr.process(address);
  if (ip instanceof ipaddr.IPv6) {
    if (ip.match(NAT64)) return ipaddr.fromByteArray(ip.toByteArray().slice(12)).range() === "unicast";
    if (!ip.match(GLOBAL_UNICAST)) return false;
  }
  return ip.range() === "unicast";
}
