import type { Target } from "@/lib/cases/types/kind";
import { availabilityOf, type Device, knownDevices } from "@/lib/effects/browser/devices";
import { ENGINES } from "@/lib/effects/browser/engines";
import { didYouMean } from "@/lib/engine/problem";
import { shorten } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";

export const HOW_TO_INSTALL =
  "Whoever runs this server can install one: Chromium with `apt install chromium`, or any with `npx playwright-core install chromium` (or firefox, webkit, chrome, msedge). GREENROOM_PLAYWRIGHT_URL names a remote Playwright server instead.";

const DEFAULTS = { desktop: "chromium", emulated: "Pixel 7" };

export const platformOf = ({ emulated }: Device) => (emulated ? "Devices" : "Browser");

/** Refuses what is unknown, is not `mobile` where it must be, or does not start. */
export async function usableDevice({ browser, platform }: Partial<Target>, mobile: boolean): Promise<Device> {
  const wanted = browser ?? DEFAULTS[mobile ? "emulated" : "desktop"];
  const suitable = (await knownDevices()).filter(({ emulated }) => emulated || !mobile);
  const device = suitable.find(({ key }) => key.toLowerCase() === wanted.toLowerCase());
  const listing = 'get_available_devices lists browsers, and with device_type "device" phones and tablets.';
  if (!device) {
    const needed = mobile
      ? "A MOBILE case runs on an emulated phone or tablet"
      : "A BROWSER case runs on a browser or an emulated device";
    const keys = suitable.map(({ key }) => key);
    const message = `${needed}, and "${shorten(wanted)}" is not one.`;
    throw new Refusal("INVALID_INPUT", message, didYouMean(wanted, keys) + listing);
  }
  if (platform !== undefined && platform !== platformOf(device)) {
    const message = `The platform of ${device.title} is "${platformOf(device)}", not "${platform}".`;
    throw new Refusal("INVALID_INPUT", message, "Leave platform out.");
  }
  const availability = await availabilityOf(device.engine);
  if ("version" in availability) return device;
  const engine = ENGINES[device.engine].title;
  const subject = device.emulated ? `${device.title} runs on ${engine}, which` : engine;
  throw new Refusal(
    "INVALID_INPUT",
    `${subject} is not available. ${availability.reason}`,
    `${listing} ${HOW_TO_INSTALL}`,
  );
}
