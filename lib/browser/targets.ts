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

/** Refuses what is unknown, is of the other sort, or does not start. */
export async function usableDevice({ browser, platform }: Partial<Target>, emulated: boolean): Promise<Device> {
  const wanted = browser ?? DEFAULTS[emulated ? "emulated" : "desktop"];
  const known = await knownDevices();
  const device = known.find(({ key }) => key.toLowerCase() === wanted.toLowerCase());
  const listing = `get_available_devices lists them, with device_type "${emulated ? "device" : "browser"}".`;
  if (device?.emulated !== emulated || (platform !== undefined && platform !== platformOf(device))) {
    const needed = emulated
      ? 'A MOBILE case runs on an emulated phone or tablet, with the platform "Devices"'
      : 'A BROWSER case runs on a desktop browser, with the platform "Browser"';
    const suitable = known.filter((one) => one.emulated === emulated).map(({ key }) => key);
    const given = device?.emulated === emulated ? `the platform is "${platform}"` : `"${shorten(wanted)}" is not one`;
    throw new Refusal(
      "INVALID_INPUT",
      `${needed}, and ${given}.`,
      (device ? "" : didYouMean(wanted, suitable)) + listing,
    );
  }
  const availability = await availabilityOf(device.engine);
  if ("version" in availability) return device;
  const engine = ENGINES[device.engine].title;
  const subject = emulated ? `${device.title} runs on ${engine}, which` : engine;
  throw new Refusal(
    "INVALID_INPUT",
    `${subject} is not available. ${availability.reason}`,
    `${listing} ${HOW_TO_INSTALL}`,
  );
}
