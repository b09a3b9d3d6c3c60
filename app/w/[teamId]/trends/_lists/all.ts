// Every ranking, by the name that its page has.
import { marks, usage } from "./beside";
import { fixed, newlyFailing, newlyFlaky, newTests, noLongerRunning } from "./changes";
import { browser, causes, owners, source, suite, workflow } from "./groups";
import type { List } from "./list";
import { failures, flaky, quarantined, timeBroken } from "./tests";

export const LISTS = {
  ...{ newlyFailing, fixed, newlyFlaky, new: newTests, noLongerRunning },
  ...{ failures, timeBroken, flaky, quarantined },
  ...{ owners, causes, workflow, suite, browser, source },
  ...{ marks, usage },
};

export type ListName = keyof typeof LISTS;

export type ItemOf<Name extends ListName> = (typeof LISTS)[Name] extends List<infer Item> ? Item : never;

export const listNamed = <Name extends ListName>(name: Name) => LISTS[name] as unknown as List<ItemOf<Name>>;
