import { expect, test } from "vitest";
import { isPublicAddress } from "@/lib/effects/outbound/addresses";
import { listsHost } from "@/lib/effects/outbound/host-list";

const words = (text) => text.trim().split(/\s+/);

test.each(words("8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808"))(
  "%s is public",
  (address) => expect(isPublicAddress(address)).toBe(true),
);

test.each(
  words(`0.0.0.0 0.1.2.3 127.9.9.9 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 192.0.2.1 198.18.0.1
    224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:a00:1 ::ffff:0:a00:1 64:ff9b::a00:1
    64:ff9b:1::1 2002:7f00:1:: 2001::1 2001:db8::1 fe80::1%eth0 fec0::1 fd00::1 ff02::1 100::1 example.com`),
)("%s is not public", (address) => expect(isPublicAddress(address)).toBe(false));

test.each([
  ["API.example.com", "https://api.EXAMPLE.com.:8443", true],
  ["example.com:443", "https://example.com", true],
  ["example.com:80", "http://example.com", true],
  ["example.com:443", "http://example.com", false],
  ["example.com:80", "https://example.com", false],
  ["example.com", "https://api.example.com", false],
  ["example.com", "https://example.com@other.example", false],
  ["bücher.example", "https://xn--bcher-kva.example", true],
  ["::1", "http://[::1]:81", true],
  ["[0:0::1]:81", "http://[::1]:81", true],
  ["[::1]:81", "http://[::1]:82", false],
  ["a@example.com", "https://example.com", false],
  ["", "https://example.com", false],
])("%j names %s: %s", (entry, url, listed) => expect(listsHost([entry], new URL(url))).toBe(listed));
