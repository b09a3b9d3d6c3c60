import { z } from "zod";
import { HOW_TO_INSTALL, platformOf } from "@/lib/browser/targets";
import { config } from "@/lib/config";
import { availabilityOf, knownDevices } from "@/lib/effects/browser/devices";
import { ENGINES } from "@/lib/effects/browser/engines";
import { defineTask } from "../define";

export const getAvailableDevices = defineTask({
  name: "get_available_devices",
  toolset: "plans",
  title: "List browsers and emulated devices",
  description:
    "Lists the targets that really start, on this server or its remote Playwright server. Pass a device_key as a device's browser in create_test_plan. Phones and tablets are emulated: a desktop browser with their screen, touch and user agent.",
  permission: "read",
  action: null,
  input: {
    device_type: z
      .enum(["browser", "device"])
      .default("browser")
      .describe("browser: for BROWSER suites. device: emulated phones and tablets, for BROWSER and MOBILE suites."),
  },
  output: z.object({
    devices: z.array(
      z.object({
        device_key: z.string(),
        name: z.string(),
        title: z.string().describe("For people. It says where a device is emulated."),
        platform: z.enum(["Browser", "Devices"]),
        emulated: z.boolean(),
        engine: z.string().describe("The browser that runs it, and its version."),
        width: z.number(),
        height: z.number(),
      }),
    ),
    remote: z.boolean().describe("Whether they run on a remote Playwright server."),
    unavailable: z.array(z.object({ browser: z.string(), reason: z.string() })),
    hint: z.string().nullable().describe("How to install one, where there is none."),
  }),
  async handle(_context, { device_type }) {
    const wanted = (await knownDevices()).filter(({ emulated }) => emulated === (device_type === "device"));
    const engines = [...new Set(wanted.map(({ engine }) => engine))];
    const states = new Map(await Promise.all(engines.map(async (key) => [key, await availabilityOf(key)] as const)));
    const devices = wanted.flatMap((device) => {
      const { key, title, emulated, options } = device;
      const state = states.get(device.engine);
      if (!state || "reason" in state) return [];
      const engine = `${ENGINES[device.engine].title} ${state.version}`;
      const platform = platformOf(device);
      return { device_key: key, name: key, title, platform, emulated, engine, ...options.viewport } as const;
    });
    return {
      devices,
      remote: config().playwrightUrl !== undefined,
      unavailable: [...states].flatMap(([browser, state]) => ("reason" in state ? { browser, ...state } : [])),
      hint: devices.length > 0 ? null : HOW_TO_INSTALL,
    };
  },
});
