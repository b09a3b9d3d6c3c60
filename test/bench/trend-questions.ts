import { addDays, today } from "@/lib/days";

/** What the Trends page asks. The viewer does not see the private workflows. */
export async function questionsOf({ owner, viewer }) {
  const year = { from: addDays(today("UTC"), -364), to: today("UTC") };
  const [{ testId }] = (await owner("get_worst_tests", year)).items;
  const [{ causeId }] = (await owner("get_failure_causes", year)).items;
  const [{ key: workflowId }] = (await owner("get_test_breakdown", { ...year, by: "workflow" })).items;
  return [
    ["get_test_trends", {}],
    ["get_test_trends", { source: "e2e" }],
    ["get_test_trends", { suite: "Suite 300" }],
    ["get_test_trends", { workflowId }],
    ["get_test_trends", {}, viewer],
    ["get_test_changes", {}],
    ["get_test_changes", { source: "e2e" }],
    ["get_flaky_tests", {}],
    ["get_worst_tests", { by: "failures" }],
    ["get_worst_tests", { by: "failures" }, viewer],
    ["get_worst_tests", { by: "timeBroken" }],
    ["get_failures_by_owner", {}],
    ["get_failure_causes", {}],
    ...["workflow", "suite", "browser", "source"].map((by) => ["get_test_breakdown", { by }]),
    ["get_trend_marks", {}],
    ["get_usage_by_connection", {}],
    ["get_test_history", { testId }],
    ...[{}, { outcome: "failed" }, { outcome: "incomplete" }, { causeId }, { testId }].map((args) => [
      "list_test_results",
      args,
    ]),
  ].map(([name, args, call = owner]) => {
    const shown = Object.entries(args).map(([key, value]) => (key.endsWith("Id") ? key : `${key}=${value}`));
    return {
      label: [name, ...shown, call === viewer ? "(some hidden)" : ""].join(" "),
      ask: (days) => call(name, { ...args, ...days }),
    };
  });
}
