import { CASE_TYPES, type CaseType, kindOf } from "@/lib/cases/types/all";
import { SERVER, type Target } from "@/lib/cases/types/kind";
import { Refusal } from "@/lib/errors";
import { suitesOn } from "./plans";
import type { Device, NamedTarget } from "./settings";
import { suiteIn, type SuiteTree } from "./suites";

const isServer = ({ browser }: Partial<Target>) => browser?.toLowerCase() === SERVER.browser;

const calledEmulated = (title: string, platform: Target["platform"]) =>
  platform === "Devices" && !/emulated/i.test(title) ? `${title} (emulated)` : title;

export const named = ({ browser, platform }: Target, title?: string): NamedTarget => ({
  title: title ?? calledEmulated(browser, platform),
  browser,
  platform,
});

/** A type that needs no browser runs on the server, whichever device its suite is mapped to. */
export function placeFor(type: CaseType, { title, browser, platform }: NamedTarget): NamedTarget {
  if (!kindOf(type).target && platform !== "Server") return named(SERVER);
  return { title: calledEmulated(title, platform), browser, platform };
}

/** It may start a browser to see that it can, so call it outside a transaction. */
export async function targetFor(type: CaseType, wanted: Partial<Target>) {
  const kind = kindOf(type);
  if (!kind.target) return SERVER;
  if (!isServer(wanted)) return kind.target(wanted);
  const hint = "get_available_devices lists the browsers and devices.";
  throw new Refusal("INVALID_INPUT", `A ${type} case needs a browser, so it cannot run on the target server.`, hint);
}

export interface WantedDevice extends Partial<Target> {
  title?: string;
  suite_ids: number[];
}

/** Asks each type about each device, outside a transaction. What it returns fits the answers to the suites, inside one. */
export async function resolveDevices(wanted: WantedDevice[]) {
  const answers: Map<CaseType, Target | Refusal>[] = [];
  for (const { browser, platform } of wanted) {
    const byType = new Map<CaseType, Target | Refusal>();
    for (const type of CASE_TYPES) {
      const answer = await targetFor(type, { browser, platform }).catch((error: unknown) => {
        if (error instanceof Refusal) return error;
        throw error;
      });
      byType.set(type, answer);
    }
    answers.push(byType);
  }

  return (tree: SuiteTree, versionId: number) =>
    wanted.map(({ title, suite_ids: ids, ...device }, index): Device => {
      for (const id of ids) suiteIn(tree, id, versionId);
      let target = SERVER;
      for (const { type, name } of suitesOn(tree, ids)) {
        const answer = answers[index]?.get(type) ?? SERVER;
        if (answer instanceof Refusal)
          throw new Refusal(answer.code, `devices[${index}], the suite “${name}”: ${answer.message}`, answer.hint);
        if (!isServer(answer)) target = answer;
      }
      // A name that nothing answers to is a mistake, even where its suites would run on the server anyway.
      const inBrowsers = [...(answers[index] ?? [])].flatMap(([type, answer]) => (kindOf(type).target ? [answer] : []));
      const [refusal] = inBrowsers;
      if (!isServer(device) && refusal instanceof Refusal && inBrowsers.every((answer) => answer instanceof Refusal))
        throw new Refusal(
          refusal.code,
          `devices[${index}]: ${refusal.message}`,
          `These suites need no browser, so use "server". ${refusal.hint}`,
        );
      return { ...named(target, title), suiteIds: [...new Set(ids)] };
    });
}
