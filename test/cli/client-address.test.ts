import { expect, onTestFinished, test } from "vitest";
import { addressReader } from "@/lib/cli/client-address";
import { startGreenroom } from "../support/greenroom";

test.each([
  [undefined, "203.0.113.9", "10.0.0.1"],
  ["loopback", "203.0.113.9", "10.0.0.1"],
  ["10.0.0.0/8", "198.51.100.1, 203.0.113.9, 10.0.0.2", "203.0.113.9"],
  ["1", "198.51.100.1, 203.0.113.9", "203.0.113.9"],
  ["2", "198.51.100.1, 203.0.113.9", "198.51.100.1"],
  ["1", "not an address", "10.0.0.1"],
])("trusting %s, a request forwarded for %s comes from %s", (proxies, forwarded, expected) => {
  const request = { headers: { "x-forwarded-for": forwarded }, socket: { remoteAddress: "10.0.0.1" } };
  expect(addressReader(proxies)(request)).toBe(expected);
});

test("a setting that names no proxy is refused", () => {
  expect(() => addressReader("true")).toThrow(/^GREENROOM_TRUST_PROXY: expected/);
});

test("Activity shows the address that a trusted proxy forwards", async () => {
  const greenroom = await startGreenroom({ env: { GREENROOM_TRUST_PROXY: "loopback" } });
  onTestFinished(() => greenroom.stop());
  const { admin } = greenroom.workspace();
  const headers = { "x-forwarded-for": "198.51.100.1, 203.0.113.9", "x-greenroom-address": "192.0.2.1" };
  await admin.post("/api/v1/tools/update_safeguards", '{"billableRuns":true}', headers);
  expect((await admin.rest("list_activity")).items[0].address).toBe("203.0.113.9");
});
