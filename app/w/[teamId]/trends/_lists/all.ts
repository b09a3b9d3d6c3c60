// Every ranking that has a page of its own.
export { marks, usage } from "./beside";
export { fixed, newlyFailing, newlyFlaky, newTests, noLongerRunning } from "./changes";
export { browser, causes, owners, source, suite, workflow } from "./groups";
export { failures, flaky, quarantined, timeBroken } from "./tests";
