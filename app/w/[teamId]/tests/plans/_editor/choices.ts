import { DEFAULT_SETTINGS } from "@/lib/plans/settings";
import { load } from "@/lib/transports/web/dashboard";
import { loadNotes, loadSuiteTree } from "../../_parts/load";

/** All that a plan of this version can be made of. */
export async function loadChoices(teamId: string, versionId: number) {
  const [suites, notes, browsers, devices] = await Promise.all([
    loadSuiteTree(teamId, versionId),
    loadNotes(teamId),
    load("get_available_devices", { teamId, device_type: "browser" }),
    load("get_available_devices", { teamId, device_type: "device" }),
  ]);
  return { versionId, suites, notes, browsers, devices, defaults: DEFAULT_SETTINGS };
}

export type Choices = Awaited<ReturnType<typeof loadChoices>>;
